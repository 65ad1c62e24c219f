function [bestEpsilon, bestF1] = selectThreshold(yval, pval)
  % Return the threshold epsilon with the best F1 score, and that score.
  epsilons = linspace(min(pval), max(pval), 1001);
  flagged = pval < epsilons;  % one column for each epsilon
  anomalies = yval == 1;
  caught = sum(flagged & anomalies, 1);
  % The formula for F1, with precision and recall written out. This form never divides by 0.
  scores = 2 * caught ./ (sum(flagged, 1) + sum(anomalies));
  [bestF1, best] = max(scores);
  bestEpsilon = epsilons(best);
end
