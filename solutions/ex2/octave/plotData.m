function plotData(X, y)
  % Draw the two classes so that they can be told apart.
  figure;
  hold on;
  plot(X(y == 1, 1), X(y == 1, 2), 'k+');
  plot(X(y == 0, 1), X(y == 0, 2), 'yo');
  hold off;
end
