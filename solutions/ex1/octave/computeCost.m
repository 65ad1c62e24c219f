function J = computeCost(X, y, theta)
  % Return the cost J of the line theta: half its mean squared error.
  errors = X * theta - y;
  J = errors' * errors / (2 * numel(y));
end
