function [X_norm, mu, sigma] = featureNormalize(X)
  % Scale each column to mean 0 and standard deviation 1. There is nothing to fill in here.
  mu = mean(X, 1);
  sigma = std(X, 0, 1);
  X_norm = (X - mu) ./ sigma;
end
