function [Ynorm, Ymean] = normalizeRatings(Y, R)
  % Return the ratings less their movie's mean, and those means. There is nothing to fill in here.
  %
  % Missing ratings stay at 0.
  rated = R == 1;
  Y = merge(rated, double(Y), 0);
  Ymean = sum(Y, 2) ./ max(sum(rated, 2), 1);
  Ynorm = merge(rated, Y - Ymean, 0);
end
