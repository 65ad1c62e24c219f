function plotData(X, y)
  % Draw the two classes so that they can be told apart.
  %
  % X is m x 2: its first column goes across and its second up. y is m x 1, each 0 or 1.
  % Draw one kind of marker where y is 1 and another where it is 0.

  % Replace the next line with your code.
  error('grader:notStarted', 'plotData is not written yet');
end
