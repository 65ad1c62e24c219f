function [w, b, J_history, w_history] = gradient_descent(X, y, w, b, cost_function, gradient_function, ...
                                                         alpha, num_iters, varargin)
  % Take num_iters steps downhill. There is nothing to fill in here.
  %
  % A last argument, lambda, is passed on to the two functions. Each history has a row for each step.
  J_history = zeros(num_iters, 1);
  w_history = zeros(num_iters, numel(w));
  for step = 1:num_iters
    [dj_db, dj_dw] = gradient_function(X, y, w, b, varargin{:});
    w = w - alpha * dj_dw(:);
    b = b - alpha * dj_db;
    J_history(step) = cost_function(X, y, w, b, varargin{:});
    w_history(step, :) = w';
  end
end
