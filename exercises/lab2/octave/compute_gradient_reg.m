function [dj_db, dj_dw] = compute_gradient_reg(X, y, w, b, lambda)
  % Return dj_db and dj_dw for the cost with the penalty.
  %
  % Add lambda * w_j / m to each dj_dw(j). dj_db does not change.
  % compute_gradient_reg([1 2; 3 1; 0 4], [0; 1; 1], [2; 1], -4, 3) gives -0.0158 and [2.1192; 0.6509].

  % Replace the next line with your code.
  error('grader:notStarted', 'compute_gradient_reg is not written yet');
end
