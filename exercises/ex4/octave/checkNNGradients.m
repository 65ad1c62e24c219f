function difference = checkNNGradients(lambda)
  % Compare your gradient with a numerical one, on a 3-5-3 network. There is nothing to fill in here.
  if nargin < 1
    lambda = 0;
  end
  Theta1 = debugInitializeWeights(5, 3);
  Theta2 = debugInitializeWeights(3, 5);
  nn_params = [Theta1(:); Theta2(:)];
  cost = @(params) nnCostFunction(params, 3, 5, 3, debugInitializeWeights(5, 2), [2; 3; 1; 2; 3], lambda);

  [~, yours] = cost(nn_params);
  numerical = computeNumericalGradient(cost, nn_params);
  difference = norm(numerical - yours(:)) / norm(numerical + yours(:));
  fprintf('Relative difference: %.1e  (expect below 1e-9)\n', difference);
end
