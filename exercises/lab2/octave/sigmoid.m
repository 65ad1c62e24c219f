function g = sigmoid(z)
  % Return the sigmoid of a number, or of each element of a vector or matrix.
  %
  %     g(z) = 1 / (1 + e^(-z))
  %
  % g has the size of z. sigmoid([-1; 0; 2]) is [0.2689; 0.5; 0.8808].

  % Replace the next line with your code.
  error('grader:notStarted', 'sigmoid is not written yet');
end
