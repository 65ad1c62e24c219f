function [C, sigma] = dataset3Params(X, y, Xval, yval)
  % Return the C and sigma whose model makes the fewest errors on Xval.
  choices = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30];
  fewest = Inf;
  for C_tried = choices
    for sigma_tried = choices
      model = svmTrain(X, y, C_tried, @(x1, x2) gaussianKernel(x1, x2, sigma_tried));
      errors = sum(svmPredict(model, Xval) ~= yval);
      if errors < fewest
        fewest = errors;
        C = C_tried;
        sigma = sigma_tried;
      end
    end
  end
end
