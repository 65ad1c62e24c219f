function model = svmTrain(X, y, C, kernelFunction, tol, max_passes)
  % Train a support vector machine, for svmPredict. There is nothing to fill in here.
  %
  % X is m x n, with no column of ones. Each y is 0 or 1. The kernel is linear or Gaussian. Training goes on
  % until the answer is within tol, so max_passes has no effect. Code from the original course passes it.
  %
  % The model holds the support vectors X, their labels y as -1 or 1, their weights alphas, and the
  % intercept b. With the linear kernel, w has the weight of each feature.
  if nargin < 5 || isempty(tol)
    tol = 1e-3;
  end
  X = double(X);
  y = 2 * (y(:) > 0) - 1;
  [weights, b] = solve(kernelMatrix(kernelFunction, X, X), y, C, tol);
  used = weights ~= 0;
  model = struct('X', X(used, :), 'y', y(used), 'alphas', abs(weights(used)), 'b', b, ...
                 'w', X' * weights, 'kernelFunction', kernelFunction);
end

function [weights, b] = solve(K, y, C, tol)
  % Sequential minimal optimisation. A weight is alpha times y, and the weights add up to 0.
  % Each step moves weight to the example whose score is most too low, from the one where that gains most.
  lowest = min(0, C * y);
  highest = max(0, C * y);
  weights = zeros(size(y));
  misses = y;  % y - K * weights
  own = diag(K);
  for step = 1:1e6
    [top, i] = max(merge(weights < highest, misses, -Inf));
    gaps = merge(weights > lowest, top - misses, -Inf);
    if max(gaps) < tol
      break
    end
    curvatures = max(own(i) + own - 2 * K(:, i), 1e-12);
    [~, j] = max(gaps ./ sqrt(curvatures));
    amount = min([gaps(j) / curvatures(j), highest(i) - weights(i), weights(j) - lowest(j)]);
    weights(i) = weights(i) + amount;
    weights(j) = weights(j) - amount;
    misses = misses - amount * (K(:, i) - K(:, j));
  end
  b = top - max(gaps) / 2;
end
