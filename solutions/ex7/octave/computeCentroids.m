function centroids = computeCentroids(X, idx, K)
  % Return the new centroids. Row k is the mean of the examples whose idx is k.
  centroids = zeros(K, columns(X));
  for k = 1:K
    centroids(k, :) = mean(X(idx == k, :), 1);  % the 1 keeps it right for a single example
  end
end
