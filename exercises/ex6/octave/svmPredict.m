function [predictions, scores] = svmPredict(model, X)
  % Return 0 or 1 for each row of X, with a model from svmTrain. There is nothing to fill in here.
  %
  % A score is 0 on the boundary, and -1 or 1 at the edge of the margin. One example may be a column.
  if columns(X) ~= columns(model.X) && iscolumn(X)
    X = X';
  end
  scores = kernelMatrix(model.kernelFunction, double(X), model.X) * (model.alphas .* model.y) + model.b;
  predictions = double(scores >= 0);
end
