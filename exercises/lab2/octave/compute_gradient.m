function [dj_db, dj_dw] = compute_gradient(X, y, w, b, lambda)
  % Return dj_db and dj_dw: how fast the cost rises with b, and with each entry of w.
  %
  %     dj_db = sum over i of (f_i - y_i) / m
  %     dj_dw(j) = sum over i of (f_i - y_i) * X_ij / m
  %
  % dj_db comes first here, unlike in lab 1. dj_dw is n x 1. Ignore lambda.
  % compute_gradient([1 2; 3 1; 0 4], [0; 1; 1], [2; 1], -4) gives -0.0158 and [0.1192; -0.3491].

  % Replace the next line with your code.
  error('grader:notStarted', 'compute_gradient is not written yet');
end
