function [w, b, J_history, p_history] = gradient_descent(x, y, w_in, b_in, alpha, num_iters, cost_function, gradient_function)
  % Take num_iters steps downhill from w_in and b_in. Return w, b, J_history and p_history.
  w = w_in;
  b = b_in;
  J_history = zeros(num_iters, 1);
  p_history = zeros(num_iters, 2);
  for step = 1:num_iters
    [dj_dw, dj_db] = gradient_function(x, y, w, b);
    w = w - alpha * dj_dw;
    b = b - alpha * dj_db;
    J_history(step) = cost_function(x, y, w, b);
    p_history(step, :) = [w, b];
  end
end
