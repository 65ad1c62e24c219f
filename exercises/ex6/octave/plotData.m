function plotData(X, y)
  % Draw the two classes. There is nothing to fill in here.
  plot(X(y == 1, 1), X(y == 1, 2), 'k+', X(y == 0, 1), X(y == 0, 2), 'ro');
end
