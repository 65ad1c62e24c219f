function p = predict(X, w, b)
  % Return 1 for each example whose probability is at least 0.5, and 0 for the others.
  p = double(sigmoid(X * w + b) >= 0.5);
end
