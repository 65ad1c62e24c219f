function p = predict(Theta1, Theta2, X)
  % Return the label that a trained network gives to each example.
  bias = ones(size(X, 1), 1);
  hidden = sigmoid([bias, X] * Theta1');
  output = sigmoid([bias, hidden] * Theta2');
  [~, p] = max(output, [], 2);
end
