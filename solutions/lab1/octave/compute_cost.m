function J = compute_cost(x, y, w, b)
  % Return the cost of the line w x + b: half its mean squared error.
  errors = w * x + b - y;
  J = mean(errors .^ 2) / 2;
end
