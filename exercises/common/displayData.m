function [handle, sheet] = displayData(X, width)
  % Draw each row of X as a small picture, in a grid. There is nothing to fill in here.
  %
  % A row is a picture unrolled by column. It is square, unless you give its width.
  if nargin < 2 || isempty(width)
    width = round(sqrt(size(X, 2)));
  end
  height = size(X, 2) / width;
  across = ceil(sqrt(size(X, 1)));
  down = ceil(size(X, 1) / across);
  sheet = -ones(down * (height + 1) + 1, across * (width + 1) + 1);
  for k = 1:size(X, 1)
    top = floor((k - 1) / across) * (height + 1) + 1;
    left = mod(k - 1, across) * (width + 1) + 1;
    picture = reshape(double(X(k, :)), height, width);
    sheet(top + (1:height), left + (1:width)) = picture / max([abs(picture(:)); realmin]);
  end
  handle = imagesc(sheet, [-1, 1]);
  colormap(gray);
  axis image off
end
