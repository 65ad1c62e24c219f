function p = predict(theta, X)
  % Return 1 for each example whose probability is at least 0.5, and 0 for the others.
  %
  % theta is n x 1, X is m x n, p is m x 1. predict([-2; 1], [1 1; 1 2; 1 6]) is [0; 1; 1].

  % Replace the next line with your code.
  error('grader:notStarted', 'predict is not written yet');
end
