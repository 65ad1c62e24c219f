function slopes = computeNumericalGradient(J, theta)
  % Estimate the gradient of the function J at theta. There is nothing to fill in here.
  %
  % Each parameter in turn is moved a little up and a little down. This is slow, but needs no calculus,
  % so it is a good check of a gradient that you wrote.
  distance = 1e-4;
  slopes = zeros(size(theta));
  for k = 1:numel(theta)
    nudge = zeros(size(theta));
    nudge(k) = distance;
    slopes(k) = (J(theta + nudge) - J(theta - nudge)) / (2 * distance);
  end
end
