function [dj_dw, dj_db] = compute_gradient(x, y, w, b)
  % Return dj_dw and dj_db: how fast the cost rises with w, and with b.
  errors = w * x + b - y;
  dj_dw = mean(errors .* x);
  dj_db = mean(errors);
end
