function [error_train, error_val] = learningCurve(X, y, Xval, yval, lambda)
  % Return error_train and error_val, for training sets of 1, 2, ..., m examples.
  %
  % For each size i, train on the first i rows with trainLinearReg and lambda. Then measure the error on
  % those i rows, and on all of Xval. An error is the cost with no penalty.
  %
  % X is m x n. X and Xval both have their column of ones. Each result is m x 1.
  % learningCurve([1 0; 1 2; 1 4], [1; 5; 3], [1 0; 1 1; 1 3; 1 5], [2; 3; 4; 5], 2) gives results that
  % start [0; 0.5] and [3.75; 0.625].

  % Replace the next line with your code.
  error('grader:notStarted', 'learningCurve is not written yet');
end
