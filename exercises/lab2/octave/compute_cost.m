function J = compute_cost(X, y, w, b, lambda)
  % Return the cost of logistic regression: the mean loss over the examples.
  %
  %     J = sum over i of (-y_i * log(f_i) - (1 - y_i) * log(1 - f_i)) / m, where f_i = sigmoid(X_i w + b)
  %
  % X is m x n, with no column of ones. y is m x 1, w is n x 1, and b is a number.
  % Ignore lambda. It is here so that this can be called in the same way as compute_cost_reg.
  % compute_cost([1 2; 3 1; 0 4], [0; 1; 1], [2; 1], -4) gives 0.4783.

  % Replace the next line with your code.
  error('grader:notStarted', 'compute_cost is not written yet');
end
