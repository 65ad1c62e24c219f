function idx = findClosestCentroids(X, centroids)
  % Return the number, from 1 to K, of the nearest centroid to each example.
  squared_distances = zeros(rows(X), rows(centroids));
  for k = 1:rows(centroids)
    squared_distances(:, k) = sum((X - centroids(k, :)) .^ 2, 2);
  end
  [~, idx] = min(squared_distances, [], 2);
end
