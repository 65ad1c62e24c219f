function [X_norm, mu, sigma] = featureNormalize(X)
  % Rescale each column of X to mean 0 and standard deviation 1. Return X_norm, mu and sigma.
  %
  % X is m x n, with no column of ones; mu and sigma are 1 x n. sigma divides by m - 1.
  % [1 10; 2 30; 3 20] has mu = [2 20] and sigma = [1 10], so X_norm = [-1 -1; 0 1; 1 0].

  % Replace the next line with your code.
  error('grader:notStarted', 'featureNormalize is not written yet');
end
