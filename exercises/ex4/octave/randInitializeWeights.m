function W = randInitializeWeights(L_in, L_out)
  % Return small random weights for a layer with L_in inputs and L_out units.
  %
  % W is L_out x (L_in + 1): each unit also has a bias weight. Draw every weight by itself, uniformly
  % between -0.12 and 0.12. Each call should give new numbers.

  % Replace the next line with your code.
  error('grader:notStarted', 'randInitializeWeights is not written yet');
end
