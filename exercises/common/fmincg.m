function [x, costs, iterations] = fmincg(f, x, options, varargin)
  % Minimise f, starting from x. There is nothing to fill in here.
  %
  %     x = fmincg(@(t) myCost(t, X, y), zeros(n, 1), optimset('MaxIter', 50))
  %
  % f returns a cost and its gradient. costs is a column with the cost after each iteration.
  % The name and the call are the original course's. The method is L-BFGS: it goes downhill, and
  % learns from its last few steps how the slope bends.
  limit = 100;
  if nargin > 2 && isfield(options, 'MaxIter') && ~isempty(options.MaxIter)
    limit = options.MaxIter;
  end
  shape = size(x);
  evaluate = @(point) feval(f, reshape(point, shape), varargin{:});

  x = double(x(:));
  [cost, slope] = evaluate(x);
  slope = slope(:);
  costs = zeros(0, 1);
  steps = zeros(numel(x), 0);  % the last few changes of x, oldest first
  bends = steps;               % the change of the slope over each of them
  while numel(costs) < limit
    direction = downhill(slope, steps, bends);
    [step, new_cost, new_slope] = search(evaluate, x, cost, slope, direction);
    if isempty(step)
      break
    end
    bend = new_slope - slope;
    if step' * bend > 0  % only an upward bend says where the bottom is
      recent = max(1, size(steps, 2) - 8):size(steps, 2);
      steps = [steps(:, recent), step];
      bends = [bends(:, recent), bend];
    end
    x = x + step;
    cost = new_cost;
    slope = new_slope;
    costs(end + 1, 1) = cost;
  end
  x = reshape(x, shape);
  iterations = numel(costs);
end

function direction = downhill(slope, steps, bends)
  % A guess at the step to the lowest point: the two-loop recursion of Nocedal (1980).
  if isempty(steps)
    direction = -slope / norm(slope);
    return
  end
  curvatures = sum(steps .* bends, 1);
  shares = zeros(size(curvatures));
  direction = -slope;
  for k = numel(shares):-1:1
    shares(k) = steps(:, k)' * direction / curvatures(k);
    direction = direction - shares(k) * bends(:, k);
  end
  direction = direction * curvatures(end) / sum(bends(:, end) .^ 2);
  for k = 1:numel(shares)
    direction = direction + (shares(k) - bends(:, k)' * direction / curvatures(k)) * steps(:, k);
  end
end

function [step, new_cost, new_slope] = search(evaluate, x, cost, slope, direction)
  % A step along the direction that lowers the cost and flattens the slope, or [] if none is lower.
  [step, new_cost, new_slope] = deal([], cost, slope);
  fall = slope' * direction;
  if ~(-fall > 1e-13 * abs(cost))  % nothing is left to gain, or the slope is NaN
    return
  end
  [too_short, stride, too_long] = deal(0, 1, Inf);
  for attempt = 1:30
    [tried_cost, tried_slope] = evaluate(x + stride * direction);
    if isreal(tried_cost) && isfinite(tried_cost) && tried_cost < cost + 1e-4 * stride * fall
      [step, new_cost, new_slope] = deal(stride * direction, tried_cost, tried_slope(:));
      if new_slope' * direction > 0.9 * fall
        return
      end
      too_short = stride;
    else
      too_long = stride;
    end
    stride = min(4 * stride, (too_short + too_long) / 2);
  end
end
