function [X_norm, mu, sigma] = featureNormalize(X)
  % Give each column mean 0 and deviation 1, as in exercise 1. There is nothing to fill in here.
  mu = mean(X, 1);
  sigma = std(X, 0, 1);
  sigma(sigma == 0) = 1;  % a feature that never changes stays at 0
  X_norm = (X - mu) ./ sigma;
end
