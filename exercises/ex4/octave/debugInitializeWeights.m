function W = debugInitializeWeights(fan_out, fan_in)
  % Small weights that look random, but are the same every time. There is nothing to fill in here.
  W = reshape(sin(1:fan_out * (fan_in + 1)), fan_out, fan_in + 1) / 10;
end
