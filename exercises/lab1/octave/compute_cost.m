function J = compute_cost(x, y, w, b)
  % Return the cost of the line w x + b: half its mean squared error.
  %
  %     J = sum over i of (w * x_i + b - y_i)^2 / (2m)
  %
  % x and y are m x 1. compute_cost([1; 2; 3], [3; 3; 6], 3, 1) is 5.5.

  % Replace the next line with your code.
  error('grader:notStarted', 'compute_cost is not written yet');
end
