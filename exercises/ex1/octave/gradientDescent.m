function [theta, J_history] = gradientDescent(X, y, theta, alpha, num_iters)
  % Take num_iters steps downhill from theta. Return the new theta, and the cost after each step.
  %
  % One step, for every j at the same time:
  %     theta_j = theta_j - alpha * sum over i of (h_i - y_i) * X_ij / m
  %
  % X is m x 2, y is m x 1, theta is 2 x 1, and J_history is num_iters x 1.
  % gradientDescent([1 1; 1 2; 1 3], [3; 3; 6], [0; 0], 0.1, 1) gives [0.4; 0.9] and 1.99.

  % Replace the next line with your code.
  error('grader:notStarted', 'gradientDescent is not written yet');
end
