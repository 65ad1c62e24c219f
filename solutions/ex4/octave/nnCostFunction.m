function [J, grad] = nnCostFunction(nn_params, input_layer_size, hidden_layer_size, num_labels, X, y, lambda)
  % Return the cost J of a network with one hidden layer, and its gradient.
  m = numel(y);
  cut = hidden_layer_size * (input_layer_size + 1);
  Theta1 = reshape(nn_params(1:cut), hidden_layer_size, input_layer_size + 1);
  Theta2 = reshape(nn_params(cut + 1:end), num_labels, hidden_layer_size + 1);
  Y = double(y == 1:num_labels);  % row i has a 1 at example i's label

  a1 = [ones(m, 1), X];
  z2 = a1 * Theta1';
  a2 = [ones(m, 1), sigmoid(z2)];
  z3 = a2 * Theta2';

  penalised1 = [zeros(hidden_layer_size, 1), Theta1(:, 2:end)];  % the bias weights have no penalty
  penalised2 = [zeros(num_labels, 1), Theta2(:, 2:end)];
  losses = max(z3, 0) + log1p(exp(-abs(z3))) - Y .* z3;  % a form that never takes the log of 0
  J = sum(losses(:)) / m;
  J = J + lambda * (sum(penalised1(:) .^ 2) + sum(penalised2(:) .^ 2)) / (2 * m);

  delta3 = sigmoid(z3) - Y;
  delta2 = (delta3 * Theta2(:, 2:end)) .* sigmoidGradient(z2);  % no error flows back through the bias unit
  Theta1_grad = (delta2' * a1 + lambda * penalised1) / m;
  Theta2_grad = (delta3' * a2 + lambda * penalised2) / m;
  grad = [Theta1_grad(:); Theta2_grad(:)];
end
