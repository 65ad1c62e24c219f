function J = compute_cost_reg(X, y, w, b, lambda)
  % Return the cost, with a penalty on every entry of w.
  J = compute_cost(X, y, w, b) + lambda * (w' * w) / (2 * numel(y));
end
