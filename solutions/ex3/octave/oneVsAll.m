function all_theta = oneVsAll(X, y, num_labels, lambda)
  % Train one classifier for each label. Return their thetas as the rows of all_theta.
  X = [ones(size(X, 1), 1), X];
  all_theta = zeros(num_labels, size(X, 2));
  options = optimset('GradObj', 'on', 'MaxIter', 50);
  for label = 1:num_labels
    cost = @(theta) lrCostFunction(theta, X, y == label, lambda);
    all_theta(label, :) = fmincg(cost, zeros(size(X, 2), 1), options)';
  end
end
