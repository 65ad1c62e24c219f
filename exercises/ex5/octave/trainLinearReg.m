function theta = trainLinearReg(X, y, lambda)
  % The theta of least cost, found with your linearRegCostFunction. There is nothing to fill in here.
  cost = @(t) linearRegCostFunction(X, y, t, lambda);
  theta = fmincg(cost, zeros(size(X, 2), 1), optimset('GradObj', 'on', 'MaxIter', 200));
end
