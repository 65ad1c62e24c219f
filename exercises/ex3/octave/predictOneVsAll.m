function p = predictOneVsAll(all_theta, X)
  % Return, for each example, the label whose classifier gives it the highest score.
  %
  % all_theta is num_labels x (n + 1). X is m x n, with no column of ones yet. p is m x 1, labels from 1.
  % predictOneVsAll([-1 -1; 0 0; -1 1], [-3; 0; 2; 3]) gives [1; 2; 3; 3].

  % Replace the next line with your code.
  error('grader:notStarted', 'predictOneVsAll is not written yet');
end
