function J = computeCostMulti(X, y, theta)
  % Return the cost J, as computeCost does, for any number of features.
  errors = X * theta - y;
  J = errors' * errors / (2 * numel(y));
end
