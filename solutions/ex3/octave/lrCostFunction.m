function [J, grad] = lrCostFunction(theta, X, y, lambda)
  % Return the regularised cost J of logistic regression at theta, and its gradient.
  m = numel(y);
  z = X * theta;
  penalised = [0; theta(2:end)];  % the intercept has no penalty
  losses = max(z, 0) + log1p(exp(-abs(z))) - y .* z;  % a form that never takes the log of 0
  J = mean(losses) + lambda * (penalised' * penalised) / (2 * m);
  grad = (X' * (sigmoid(z) - y) + lambda * penalised) / m;
end
