function plotFit(min_x, max_x, mu, sigma, theta, p)
  % Add a fitted polynomial of degree p to the current figure. There is nothing to fill in here.
  margin = (max_x - min_x) / 10;
  x = linspace(min_x - margin, max_x + margin, 200)';
  features = (polyFeatures(x, p) - mu) ./ sigma;
  hold on
  plot(x, theta(1) + features * theta(2:end), 'LineWidth', 2);
  hold off
end
