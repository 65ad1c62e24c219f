function X_rec = recoverData(Z, U, K)
  % Return the examples, rebuilt from their K numbers each. What projectData dropped stays lost.
  %
  %     X_rec_ij = sum over k <= K of Z_ik * U_jk
  %
  % Z is m x K, U is n x n with a component in each column, X_rec is m x n.
  % recoverData([5 2; 3 1], [0.6 0 0.8; 0.8 0 -0.6; 0 1 0], 2) is [3 4 2; 1.8 2.4 1].

  % Replace the next line with your code.
  error('grader:notStarted', 'recoverData is not written yet');
end
