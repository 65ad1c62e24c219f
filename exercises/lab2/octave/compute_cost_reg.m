function J = compute_cost_reg(X, y, w, b, lambda)
  % Return the cost, with a penalty on every entry of w.
  %
  %     J = the plain cost + lambda * sum over j of w_j^2 / (2m)
  %
  % b has no penalty. compute_cost_reg([1 2; 3 1; 0 4], [0; 1; 1], [2; 1], -4, 3) gives 2.9783.

  % Replace the next line with your code.
  error('grader:notStarted', 'compute_cost_reg is not written yet');
end
