function [U, S] = pca(X)
  % Return the principal components U, and the variance along each on the diagonal of S.
  Sigma = X' * X / rows(X);
  [U, S, ~] = svd(Sigma);  % for a covariance matrix, these are the eigenvectors and eigenvalues
end
