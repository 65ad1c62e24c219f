function p = multivariateGaussian(X, mu, sigma2)
  % Return the density of a Gaussian at each row of X. There is nothing to fill in here.
  %
  % sigma2 holds each feature's variance, or is a covariance matrix.
  if isvector(sigma2)
    sigma2 = diag(sigma2);
  end
  root = chol(sigma2);
  deviations = (X - mu(:)') / root;
  p = exp(-sumsq(deviations, 2) / 2) / prod(sqrt(2 * pi) * diag(root));
end
