function J = compute_cost(X, y, w, b, lambda)
  % Return the cost of logistic regression: the mean loss over the examples.
  z = X * w + b;
  J = mean(max(z, 0) + log1p(exp(-abs(z))) - y .* z);  % a form that never takes the log of 0
end
