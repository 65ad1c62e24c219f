function K = kernelMatrix(kernel, A, B)
  % Return K, where K(i, j) is the kernel of row i of A and row j of B. There is nothing to fill in here.
  %
  % The kernel must be linear or Gaussian. One call for each pair would take minutes in a search.
  % So a few calls show which kernel it is, and the whole matrix comes from its formula.
  [distance, gamma] = decay(kernel, A(1, :)');
  some = A(1:min(4, end), :);
  others = [B(max(1, end - 3):end, :); some + distance];
  sample = pairByPair(kernel, some, others);
  fits = @(guess) all(abs(sample(:) - guess(:)) <= 1e-8 + 1e-5 * abs(guess(:)));
  if fits(some * others')
    K = A * B';
  elseif fits(gaussian(some, others, gamma))
    K = gaussian(A, B, gamma);
  else
    error('The kernel is neither linear nor Gaussian. Check it, and what you pass to it.');
  end
end

function [distance, gamma] = decay(kernel, x)
  % A distance at which the kernel starts to fall, and the gamma of exp(-gamma * d^2) that fits there.
  for distance = 10 .^ (-5:5)
    similarity = feval(kernel, x, [x(1) + distance; x(2:end)]);
    if similarity > 0 && similarity < 0.99
      gamma = -log(similarity) / distance ^ 2;
      return
    end
  end
  distance = 1;
  gamma = 0;
end

function K = gaussian(A, B, gamma)
  K = exp(-gamma * (sumsq(A, 2) + sumsq(B, 2)' - 2 * A * B'));
end

function K = pairByPair(kernel, A, B)
  K = zeros(rows(A), rows(B));
  for i = 1:rows(A)
    for j = 1:rows(B)
      K(i, j) = feval(kernel, A(i, :)', B(j, :)');
    end
  end
end
