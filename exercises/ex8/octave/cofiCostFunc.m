function [J, grad] = cofiCostFunc(params, Y, R, num_users, num_movies, num_features, lambda)
  % Return the cost J of collaborative filtering, and its gradient.
  %
  %     error_ij = (sum over k of X_ik * Theta_jk) - Y_ij if R_ij is 1, and 0 if it is not
  %     J = (sum of every error_ij^2) / 2 + lambda * (sum of every X_ik^2 and Theta_jk^2) / 2
  %     X_grad_ik = (sum over j of error_ij * Theta_jk) + lambda * X_ik
  %     Theta_grad_jk = (sum over i of error_ij * X_ik) + lambda * Theta_jk
  %
  % Y and R are num_movies x num_users. R_ij is 1 if user j rated movie i, and Y_ij is that rating.
  % params is [X(:); Theta(:)]. The cost and the gradient earn points separately, and so do their penalties.
  %
  % With X = [1 2; 0 1; 2 0], Theta = [1 1; 3 -1], Y = [5 2; 0 1; 3 0], R = [1 1; 0 1; 1 0] and lambda = 0,
  % J = 5, X_grad = [-5 -1; -6 2; -1 -1] and Theta_grad = [-4 -4; -1 -4]. With lambda = 3, J = 38.
  X = reshape(params(1:num_movies * num_features), num_movies, num_features);
  Theta = reshape(params(num_movies * num_features + 1:end), num_users, num_features);
  J = 0;
  X_grad = zeros(size(X));
  Theta_grad = zeros(size(Theta));

  % Replace the next line with your code. It should set J, X_grad and Theta_grad.
  error('grader:notStarted', 'cofiCostFunc is not written yet');

  grad = [X_grad(:); Theta_grad(:)];
end
