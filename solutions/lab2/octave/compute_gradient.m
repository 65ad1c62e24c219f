function [dj_db, dj_dw] = compute_gradient(X, y, w, b, lambda)
  % Return dj_db and dj_dw: how fast the cost rises with b, and with each entry of w.
  errors = sigmoid(X * w + b) - y;
  dj_db = mean(errors);
  dj_dw = X' * errors / numel(y);
end
