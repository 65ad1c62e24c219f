function features = map_feature(x1, x2)
  % The 27 columns x1, x2, x1^2, x1 x2, x2^2, ..., x2^6. There is nothing to fill in here.
  features = [];
  for degree = 1:6
    features = [features, x1(:) .^ (degree:-1:0) .* x2(:) .^ (0:degree)];
  end
end
