function X_rec = recoverData(Z, U, K)
  % Return the examples, rebuilt from their K numbers each. What projectData dropped stays lost.
  X_rec = Z * U(:, 1:K)';
end
