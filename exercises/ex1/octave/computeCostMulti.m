function J = computeCostMulti(X, y, theta)
  % Return the cost J, as computeCost does, for any number of features.
  %
  % X is m x n, its first column all ones; y is m x 1; theta is n x 1.
  % computeCostMulti([1 0 0; 1 1 0; 1 0 1; 1 2 2], [1; 3; 4; 11], [1; 1; 1]) is 5.125.

  % Replace the next line with your code.
  error('grader:notStarted', 'computeCostMulti is not written yet');
end
