function [J, grad] = linearRegCostFunction(X, y, theta, lambda)
  % Return the regularised cost J of linear regression at theta, and its gradient.
  m = numel(y);
  errors = X * theta - y;
  penalised = [0; theta(2:end)];  % the intercept has no penalty
  J = (errors' * errors + lambda * (penalised' * penalised)) / (2 * m);
  grad = (X' * errors + lambda * penalised) / m;
end
