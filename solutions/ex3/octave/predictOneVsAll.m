function p = predictOneVsAll(all_theta, X)
  % Return, for each example, the label whose classifier gives it the highest score.
  scores = [ones(size(X, 1), 1), X] * all_theta';
  [~, p] = max(scores, [], 2);  % the sigmoid keeps the order of the scores, so it is not needed
end
