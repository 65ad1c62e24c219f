function g = sigmoid(z)
  % The sigmoid of each element. There is nothing to fill in here.
  g = 1 ./ (1 + exp(-z));
end
