function p = predict(Theta1, Theta2, X)
  % Return the label that a trained network gives to each example.
  %
  %     hidden = sigmoid(Theta1 times [1; x])
  %     output = sigmoid(Theta2 times [1; hidden])
  %     label  = the position of the largest output
  %
  % Theta1 is h x (n + 1), Theta2 is num_labels x (h + 1), and X is m x n. p is m x 1, labels from 1.
  % predict([-2 2; -2 -2], [-1 0 2; 0 0 0; -1 2 0], [-3; 0; 2; 3]) gives [1; 2; 3; 3].

  % Replace the next line with your code.
  error('grader:notStarted', 'predict is not written yet');
end
