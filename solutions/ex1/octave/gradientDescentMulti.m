function [theta, J_history] = gradientDescentMulti(X, y, theta, alpha, num_iters)
  % Return theta and J_history, as gradientDescent does, for any number of features.
  J_history = zeros(num_iters, 1);
  for step = 1:num_iters
    slopes = X' * (X * theta - y) / numel(y);
    theta = theta - alpha * slopes;
    J_history(step) = computeCostMulti(X, y, theta);
  end
end
