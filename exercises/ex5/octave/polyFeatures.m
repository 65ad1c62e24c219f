function X_poly = polyFeatures(X, p)
  % Return the powers 1 to p of each number in X, one row for each number.
  %
  % X is m x 1. X_poly is m x p, and has no column of ones.
  % polyFeatures([2; -1; 3; 10], 3) gives [2 4 8; -1 1 -1; 3 9 27; 10 100 1000].

  % Replace the next line with your code.
  error('grader:notStarted', 'polyFeatures is not written yet');
end
