function visualizeFit(X, mu, sigma2)
  % Draw the examples, and contours of the density. There is nothing to fill in here.
  [across, up] = meshgrid(linspace(min(X(:, 1)), max(X(:, 1))), linspace(min(X(:, 2)), max(X(:, 2))));
  density = reshape(multivariateGaussian([across(:), up(:)], mu, sigma2), size(across));
  plot(X(:, 1), X(:, 2), 'b.');
  hold on;
  contour(across, up, density, 10 .^ (-13:3:-4), 'k');
  hold off;
end
