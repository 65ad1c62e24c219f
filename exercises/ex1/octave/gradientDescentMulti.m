function [theta, J_history] = gradientDescentMulti(X, y, theta, alpha, num_iters)
  % Return theta and J_history, as gradientDescent does, for any number of features.
  %
  % X is m x n, y is m x 1, theta is n x 1, and J_history is num_iters x 1.
  % From zeros, one step at 0.2 on [1 0 0; 1 1 0; 1 0 1; 1 2 2] and [1; 3; 4; 11] gives [0.95; 1.25; 1.3].

  % Replace the next line with your code.
  error('grader:notStarted', 'gradientDescentMulti is not written yet');
end
