function [lambda_vec, error_train, error_val] = validationCurve(X, y, Xval, yval)
  % Return ten values of lambda, and the training and validation errors at each.
  %
  %     lambda_vec = [0; 0.001; 0.003; 0.01; 0.03; 0.1; 0.3; 1; 3; 10]
  %
  % For each lambda, train on all of X. Then measure the error on X and on Xval, with no penalty.
  % The arguments are those of learningCurve. Each result is 10 x 1.
  % With the data of learningCurve's example, error_train starts with 1, and error_val with 0.09375.

  % Replace the next line with your code.
  error('grader:notStarted', 'validationCurve is not written yet');
end
