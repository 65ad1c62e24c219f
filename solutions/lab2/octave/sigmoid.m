function g = sigmoid(z)
  % Return the sigmoid of a number, or of each element of a vector or matrix.
  g = 1 ./ (1 + exp(-z));
end
