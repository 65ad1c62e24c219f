function [J, grad] = costFunction(theta, X, y)
  % Return the cost J of logistic regression at theta, and its gradient.
  %
  %     J = sum over i of (-y_i * log(h_i) - (1 - y_i) * log(1 - h_i)) / m, where h_i = sigmoid(X_i theta)
  %     grad_j = sum over i of (h_i - y_i) * X_ij / m
  %
  % theta and grad are n x 1, X is m x n, y is m x 1.
  % costFunction([0; 0], [1 1; 1 2; 1 6], [0; 1; 1]) gives 0.6931 and [-0.1667; -1.1667].

  % Replace the next line with your code.
  error('grader:notStarted', 'costFunction is not written yet');
end
