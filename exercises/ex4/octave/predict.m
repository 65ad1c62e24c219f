function p = predict(Theta1, Theta2, X)
  % The label that the network gives to each row of X. There is nothing to fill in here.
  layer = @(inputs, Theta) sigmoid(Theta(:, 1)' + inputs * Theta(:, 2:end)');
  [~, p] = max(layer(layer(X, Theta1), Theta2), [], 2);
end
