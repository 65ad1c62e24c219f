function plotData(x, y)
  % Draw profit against population as red crosses, and label both axes.
  %
  % x (m x 1) holds the populations, which go across; y (m x 1) the profits, which go up.
  % For x = [1; 2] and y = [3; 5], draw crosses at (1, 3) and (2, 5), with no line between them.

  % Replace the next line with your code.
  error('grader:notStarted', 'plotData is not written yet');
end
