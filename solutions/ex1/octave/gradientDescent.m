function [theta, J_history] = gradientDescent(X, y, theta, alpha, num_iters)
  % Take num_iters steps downhill from theta. Return the new theta, and the cost after each step.
  J_history = zeros(num_iters, 1);
  for step = 1:num_iters
    slopes = X' * (X * theta - y) / numel(y);
    theta = theta - alpha * slopes;
    J_history(step) = computeCost(X, y, theta);
  end
end
