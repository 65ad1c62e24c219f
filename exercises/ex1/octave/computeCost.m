function J = computeCost(X, y, theta)
  % Return the cost J of the line theta: half its mean squared error.
  %
  %     J = sum over i of (h_i - y_i)^2 / (2m), where h_i = theta(1) + theta(2) * x_i
  %
  % X is m x 2, a column of ones and then x; y is m x 1; theta is 2 x 1.
  % computeCost([1 1; 1 2; 1 3], [3; 3; 6], [1; 3]) is (1 + 16 + 16) / 6 = 5.5.

  % Replace the next line with your code.
  error('grader:notStarted', 'computeCost is not written yet');
end
