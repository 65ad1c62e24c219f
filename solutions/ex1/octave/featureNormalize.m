function [X_norm, mu, sigma] = featureNormalize(X)
  % Rescale each column of X to mean 0 and standard deviation 1. Return X_norm, mu and sigma.
  mu = mean(X, 1);
  sigma = std(X, 0, 1);
  X_norm = (X - mu) ./ sigma;
end
