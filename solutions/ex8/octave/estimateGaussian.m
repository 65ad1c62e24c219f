function [mu, sigma2] = estimateGaussian(X)
  % Return the mean mu and the variance sigma2 of each feature.
  mu = mean(X, 1)';
  sigma2 = mean((X - mu') .^ 2, 1)';
end
