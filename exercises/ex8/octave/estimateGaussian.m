function [mu, sigma2] = estimateGaussian(X)
  % Return the mean mu and the variance sigma2 of each feature.
  %
  %     mu_j = sum over i of X_ij / m
  %     sigma2_j = sum over i of (X_ij - mu_j)^2 / m
  %
  % X is m x n. mu and sigma2 are n x 1.
  % estimateGaussian([1 10; 2 40; 6 10]) gives [3; 20] and [4.6667; 200].

  % Replace the next line with your code.
  error('grader:notStarted', 'estimateGaussian is not written yet');
end
