function [J, grad] = linearRegCostFunction(X, y, theta, lambda)
  % Return the regularised cost J of linear regression at theta, and its gradient.
  %
  %     J = (sum of (h - y)^2 + lambda * sum over j >= 2 of theta_j^2) / (2m), where h = X theta
  %     grad_j = (sum of (h - y) * X_j) / m, plus lambda * theta_j / m for j >= 2
  %
  % X is m x n, its first column all ones, and m may be 1. y is m x 1. theta and grad are n x 1.
  % J and grad each earn their own points. Until you reach the gradient, return zeros for it.
  % linearRegCostFunction([1 1; 1 2; 1 3], [3; 3; 6], [1; 3], 2) gives 8.5 and [3; 9].

  % Replace the next line with your code.
  error('grader:notStarted', 'linearRegCostFunction is not written yet');
end
