function theta = normalEqn(X, y)
  % Return the theta of least cost, found in one go rather than by descent.
  % pinv(X) is inv(X' * X) * X' wherever that exists, and still works when a feature is redundant.
  theta = pinv(X) * y;
end
