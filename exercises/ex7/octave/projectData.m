function Z = projectData(X, U, K)
  % Return how far each example lies along each of the first K components.
  %
  %     Z_ik = sum over j of X_ij * U_jk        for k <= K
  %
  % X is m x n, U is n x n with a component in each column, Z is m x K.
  % projectData([3 4 2; 5 0 1], [0.6 0 0.8; 0.8 0 -0.6; 0 1 0], 2) is [5 2; 3 1].

  % Replace the next line with your code.
  error('grader:notStarted', 'projectData is not written yet');
end
