function idx = findClosestCentroids(X, centroids)
  % Return the number, from 1 to K, of the nearest centroid to each example.
  %
  %     idx_i = the k with the least sum over j of (X_ij - centroids_kj)^2
  %
  % X is m x n, centroids is K x n, idx is m x 1.
  % findClosestCentroids([0 0; 6 1; 1 9; 7 -1], [5 0; 3 3; 0 8]) is [2; 1; 3; 1].

  % Replace the next line with your code.
  error('grader:notStarted', 'findClosestCentroids is not written yet');
end
