function [J, grad] = costFunctionReg(theta, X, y, lambda)
  % Return the cost and gradient, with a penalty on every parameter but the intercept.
  %
  % Add lambda * theta_j^2 / (2m) to J, and lambda * theta_j / m to grad_j, for every j but the first.
  % costFunctionReg([-2; 1], [1 1; 1 2; 1 6], [0; 1; 1], 3) gives 0.8415 and [-0.0830; 0.7203].

  % Replace the next line with your code.
  error('grader:notStarted', 'costFunctionReg is not written yet');
end
