function sim = gaussianKernel(x1, x2, sigma)
  % Return how alike two examples are: 1 if they are equal, and close to 0 if they are far apart.
  squared_distance = sum((x1(:) - x2(:)) .^ 2);
  sim = exp(-squared_distance / (2 * sigma ^ 2));
end
