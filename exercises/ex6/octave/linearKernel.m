function sim = linearKernel(x1, x2)
  % The kernel of a straight boundary. There is nothing to fill in here.
  sim = x1(:)' * x2(:);
end
