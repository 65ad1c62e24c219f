function [bestEpsilon, bestF1] = selectThreshold(yval, pval)
  % Return the threshold epsilon with the best F1 score, and that score.
  %
  % An example is flagged when its pval is below epsilon. Try 1,000 equal steps of epsilon, from the
  % least pval to the greatest. If several are equally good, return any of them.
  %
  %     precision = flagged anomalies / all flagged examples
  %     recall = flagged anomalies / all anomalies
  %     F1 = 2 * precision * recall / (precision + recall), or 0 if no anomaly is flagged
  %
  % yval is m x 1, with 1 for an anomaly and 0 for a normal example. pval is m x 1, their densities.
  % selectThreshold([0; 1; 1; 0; 1; 0; 0], [0.9; 0.02; 0.2; 0.5; 0.15; 0.1; 0.3]) gives an epsilon above
  % 0.2 and up to 0.3, and F1 = 0.8571.

  % Replace the next line with your code.
  error('grader:notStarted', 'selectThreshold is not written yet');
end
