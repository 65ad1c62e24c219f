function p = predict(X, w, b)
  % Return 1 for each example whose probability is at least 0.5, and 0 for the others.
  %
  % X is m x n, w is n x 1, and b is a number. p is m x 1.
  % predict([1 1; 3 1; 0 4], [2; 1], -4) gives [0; 1; 1].

  % Replace the next line with your code.
  error('grader:notStarted', 'predict is not written yet');
end
