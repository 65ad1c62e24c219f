function centroids = kMeansInitCentroids(X, K)
  % Return K different rows of X, chosen at random, as the first centroids.
  chosen = randperm(rows(X), K);
  centroids = X(chosen, :);
end
