function g = sigmoidGradient(z)
  % Return the slope of the sigmoid at a number, or at each element of a vector or matrix.
  g = sigmoid(z) .* (1 - sigmoid(z));
end
