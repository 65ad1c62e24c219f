function centroids = computeCentroids(X, idx, K)
  % Return the new centroids. Row k is the mean of the examples whose idx is k.
  %
  % X is m x n, idx is m x 1, centroids is K x n. Every cluster has at least one example, and may have
  % only one. Take care there: given a single row, mean and sum work along that row.
  % computeCentroids([1 2; 8 6; 3 4; 0 9; 2 5], [1; 3; 1; 2; 2], 3) is [2 3; 1 7; 8 6].

  % Replace the next line with your code.
  error('grader:notStarted', 'computeCentroids is not written yet');
end
