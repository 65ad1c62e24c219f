function [J, grad] = costFunctionReg(theta, X, y, lambda)
  % Return the cost and gradient, with a penalty on every parameter but the intercept.
  [J, grad] = costFunction(theta, X, y);
  penalised = [0; theta(2:end)];  % the intercept goes free
  J = J + lambda * (penalised' * penalised) / (2 * numel(y));
  grad = grad + lambda * penalised / numel(y);
end
