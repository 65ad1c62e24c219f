function difference = checkCostFunction(lambda)
  % Check your gradient against your own cost. There is nothing to fill in here.
  %
  % Return the relative difference between your gradient and a numerical one. It should be below 1e-9.
  if nargin < 1
    lambda = 0;
  end
  num_users = 5;
  num_movies = 4;
  num_features = 3;
  R = rand(num_movies, num_users) > 0.5;
  Y = merge(R, randi(5, size(R)), 0);
  params = randn((num_movies + num_users) * num_features, 1);
  cost = @(params) cofiCostFunc(params, Y, R, num_users, num_movies, num_features, lambda);
  numerical = computeNumericalGradient(cost, params);
  [~, grad] = cost(params);
  difference = norm(numerical - grad(:)) / norm(numerical + grad(:));
end
