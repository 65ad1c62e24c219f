function sim = gaussianKernel(x1, x2, sigma)
  % Return how alike two examples are: 1 if they are equal, and close to 0 if they are far apart.
  %
  %     sim = exp(-(sum over j of (x1_j - x2_j)^2) / (2 * sigma^2))
  %
  % x1 and x2 are n x 1. gaussianKernel([1; 2; 1], [0; 4; -1], 1.5) is exp(-2) = 0.1353.

  % Replace the next line with your code.
  error('grader:notStarted', 'gaussianKernel is not written yet');
end
