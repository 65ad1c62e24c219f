function Z = projectData(X, U, K)
  % Return how far each example lies along each of the first K components.
  Z = X * U(:, 1:K);
end
