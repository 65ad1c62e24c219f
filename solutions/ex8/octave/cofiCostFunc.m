function [J, grad] = cofiCostFunc(params, Y, R, num_users, num_movies, num_features, lambda)
  % Return the cost J of collaborative filtering, and its gradient.
  X = reshape(params(1:num_movies * num_features), num_movies, num_features);
  Theta = reshape(params(num_movies * num_features + 1:end), num_users, num_features);
  errors = X * Theta' - Y;
  errors(R == 0) = 0;
  J = sum(errors(:) .^ 2) / 2 + lambda * sum(params .^ 2) / 2;
  X_grad = errors * Theta + lambda * X;
  Theta_grad = errors' * X + lambda * Theta;
  grad = [X_grad(:); Theta_grad(:)];
end
