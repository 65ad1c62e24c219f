function visualizeBoundaryLinear(X, y, model)
  % Draw the examples and a straight boundary. There is nothing to fill in here.
  visualizeBoundary(X, y, model);
end
