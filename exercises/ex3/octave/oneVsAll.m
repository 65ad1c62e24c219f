function all_theta = oneVsAll(X, y, num_labels, lambda)
  % Train one classifier for each label. Return their thetas as the rows of all_theta.
  %
  % X is m x n, with no column of ones yet. y is m x 1, whole numbers from 1 to num_labels.
  % all_theta is num_labels x (n + 1). Row k tells the examples with y == k from all the others.
  %
  % This call finds the lowest point of f(theta, a, b), where f returns a cost and its gradient:
  %
  %     theta = fmincg(@(t) f(t, a, b), start, optimset('GradObj', 'on', 'MaxIter', 50));
  %
  % oneVsAll([-2; -1; 0; 1; 2], [1; 1; 2; 3; 3], 3, 1) gives about [-0.61 -1.05; -1.39 0; -0.61 1.05].

  % Replace the next line with your code.
  error('grader:notStarted', 'oneVsAll is not written yet');
end
