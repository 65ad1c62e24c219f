function [J, grad] = nnCostFunction(nn_params, input_layer_size, hidden_layer_size, num_labels, X, y, lambda)
  % Return the cost J of a network with one hidden layer, and its gradient.
  %
  % nn_params is the column [Theta1(:); Theta2(:)], and grad is laid out in the same way.
  % Theta1 is hidden_layer_size x (input_layer_size + 1). Theta2 is num_labels x (hidden_layer_size + 1).
  % X is m x input_layer_size, with no column of ones. y is m x 1, labels from 1.
  %
  % ../README.md has the formulas. Write this in four stages, which each earn their own points: the cost,
  % its penalty, the gradient, and its penalty. Until you reach the gradient, return zeros for it.
  %
  % With Theta1 = [-2 2; -2 -2], Theta2 = [-1 0 2; 0 0 0; -1 2 0], X = [-3; 0; 2; 3] and y = [1; 2; 3; 3],
  % lambda = 0 gives J = 1.3774. With lambda = 3, the penalty adds 3 * 16 / 8 = 6.

  % Replace the next line with your code.
  error('grader:notStarted', 'nnCostFunction is not written yet');
end
