function [dj_dw, dj_db] = compute_gradient(x, y, w, b)
  % Return dj_dw and dj_db: how fast the cost rises with w, and with b.
  %
  %     dj_dw = sum over i of (w * x_i + b - y_i) * x_i / m
  %     dj_db = sum over i of (w * x_i + b - y_i) / m
  %
  % x and y are m x 1. compute_gradient([1; 2; 3], [3; 3; 6], 3, 1) gives 7 and 3.

  % Replace the next line with your code.
  error('grader:notStarted', 'compute_gradient is not written yet');
end
