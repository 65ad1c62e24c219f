function [J, grad] = lrCostFunction(theta, X, y, lambda)
  % Return the regularised cost J of logistic regression at theta, and its gradient.
  %
  %     h = sigmoid(X theta)
  %     J = mean of (-y * log(h) - (1 - y) * log(1 - h)) + lambda * sum over j >= 2 of theta_j^2 / (2m)
  %     grad_j = mean of (h - y) * X_j, plus lambda * theta_j / m for j >= 2
  %
  % theta and grad are n x 1. X is m x n, its first column all ones. y is m x 1, each 0 or 1.
  % lrCostFunction([-2; 1], [1 1; 1 2; 1 6], [0; 1; 1], 3) gives 0.8415 and [-0.0830; 0.7203].

  % Replace the next line with your code.
  error('grader:notStarted', 'lrCostFunction is not written yet');
end
