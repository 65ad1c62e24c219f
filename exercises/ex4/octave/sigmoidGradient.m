function g = sigmoidGradient(z)
  % Return the slope of the sigmoid at a number, or at each element of a vector or matrix.
  %
  %     sigmoid(z) times (1 - sigmoid(z))
  %
  % g has the size of z. sigmoidGradient([-1 0 2]) gives [0.1966 0.25 0.1050].

  % Replace the next line with your code.
  error('grader:notStarted', 'sigmoidGradient is not written yet');
end
