function [C, sigma] = dataset3Params(X, y, Xval, yval)
  % Return the C and sigma whose model makes the fewest errors on Xval.
  %
  % Choose each from 0.01, 0.03, 0.1, 0.3, 1, 3, 10 and 30. X is m x 2 and y is m x 1, each 0 or 1: train
  % on these. Count the errors on Xval and yval. This trains one model and gives its predictions:
  %
  %     model = svmTrain(X, y, C, @(x1, x2) gaussianKernel(x1, x2, sigma));
  %     predictions = svmPredict(model, Xval);
  %
  % If several pairs are equally good, return any of them. The grader always uses data/ex6/ex6data3.mat,
  % so you may also search once and then return the two numbers that you found.

  % Replace the next line with your code.
  error('grader:notStarted', 'dataset3Params is not written yet');
end
