function X_poly = polyFeatures(X, p)
  % Return the powers 1 to p of each number in X, one row for each number.
  X_poly = X .^ (1:p);
end
