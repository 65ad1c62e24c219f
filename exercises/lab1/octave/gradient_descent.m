function [w, b, J_history, p_history] = gradient_descent(x, y, w_in, b_in, alpha, num_iters, cost_function, gradient_function)
  % Take num_iters steps downhill from w_in and b_in. Return w, b, J_history and p_history.
  %
  % One step is w = w - alpha * dj_dw and b = b - alpha * dj_db, with both slopes taken at the old w and b.
  % The two functions are handles to your compute_cost and compute_gradient. After each step, J_history
  % (num_iters x 1) gains the cost and p_history (num_iters x 2) gains the row [w, b].
  % From zero, one step at 0.1 on x = [1; 2; 3] and y = [3; 3; 6] gives w = 0.9, b = 0.4 and a cost of 1.99.

  % Replace the next line with your code.
  error('grader:notStarted', 'gradient_descent is not written yet');
end
