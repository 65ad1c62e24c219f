function [J, grad] = costFunction(theta, X, y)
  % Return the cost J of logistic regression at theta, and its gradient.
  z = X * theta;
  J = mean(max(z, 0) + log1p(exp(-abs(z))) - y .* z);  % a form that never takes the log of 0
  grad = X' * (sigmoid(z) - y) / numel(y);
end
