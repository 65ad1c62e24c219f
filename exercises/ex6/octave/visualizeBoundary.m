function visualizeBoundary(X, y, model, varargin)
  % Draw the examples, and the line on which the model's score is 0. There is nothing to fill in here.
  plotData(X, y);
  [across, up] = meshgrid(linspace(min(X(:, 1)), max(X(:, 1))), linspace(min(X(:, 2)), max(X(:, 2))));
  [~, scores] = svmPredict(model, [across(:), up(:)]);
  hold on;
  contour(across, up, reshape(scores, size(across)), [0, 0], 'b');
  hold off;
end
