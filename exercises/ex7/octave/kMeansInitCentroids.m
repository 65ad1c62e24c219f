function centroids = kMeansInitCentroids(X, K)
  % Return K different rows of X, chosen at random, as the first centroids.
  %
  % X is m x n, with m >= K, and centroids is K x n. Each call should make a new choice.
  % kMeansInitCentroids([1 2; 8 6; 3 4; 0 9; 2 5], 3) may be [0 9; 1 2; 2 5].

  % Replace the next line with your code.
  error('grader:notStarted', 'kMeansInitCentroids is not written yet');
end
