function theta = normalEqn(X, y)
  % Return the theta of least cost, found in one go rather than by descent.
  %
  %     theta = inverse(X' X) X' y
  %
  % X is m x n, its first column all ones; y is m x 1; theta is n x 1.
  % normalEqn([1 1; 1 2; 1 3], [3; 3; 6]) is [1; 1.5].

  % Replace the next line with your code.
  error('grader:notStarted', 'normalEqn is not written yet');
end
