function W = randInitializeWeights(L_in, L_out)
  % Return small random weights for a layer with L_in inputs and L_out units.
  W = 0.12 * (2 * rand(L_out, L_in + 1) - 1);
end
