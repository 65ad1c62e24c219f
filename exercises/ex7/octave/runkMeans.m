function [centroids, idx] = runkMeans(X, initial_centroids, max_iters, plot_progress)
  % The loop of k-means, around your two functions. There is nothing to fill in here.
  %
  % Return the last centroids, and the cluster of each example. plot_progress may be left out.
  centroids = initial_centroids;
  history = centroids;
  for step = 1:max_iters
    idx = findClosestCentroids(X, centroids);
    centroids = computeCentroids(X, idx, rows(centroids));
    history(:, :, end + 1) = centroids;
  end
  if nargin > 3 && plot_progress
    scatter(X(:, 1), X(:, 2), 15, idx);
    hold on;
    plot(squeeze(history(:, 1, :))', squeeze(history(:, 2, :))', 'kx-');
    hold off;
  end
end
