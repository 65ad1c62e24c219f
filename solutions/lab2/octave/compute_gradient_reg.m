function [dj_db, dj_dw] = compute_gradient_reg(X, y, w, b, lambda)
  % Return dj_db and dj_dw for the cost with the penalty.
  [dj_db, dj_dw] = compute_gradient(X, y, w, b);
  dj_dw = dj_dw + lambda * w / numel(y);
end
