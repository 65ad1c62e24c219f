function [U, S] = pca(X)
  % Return the principal components U, and the variance along each on the diagonal of S.
  %
  % They are the eigenvectors and the eigenvalues, largest first, of the covariance matrix:
  %
  %     Sigma_jk = sum over i of X_ij * X_ik / m
  %
  % X is m x n, and each column already has mean 0. U and S are n x n. Each column of U is a component
  % of length 1, and may have either sign.
  % pca([6 8; -6 -8; 4 -3; -4 3]) gives U = [0.6 0.8; 0.8 -0.6] and S = [50 0; 0 12.5].

  % Replace the next line with your code.
  error('grader:notStarted', 'pca is not written yet');
end
