function stored = grader_encode(value, depth = 0)
  % A value in the form that grader.values.encoding reads, ready for jsonencode.
  each = @(items) cellfun(@(item) grader_encode(item, depth + 1), items(:)', 'UniformOutput', false);
  if numel(value) > 100000 || depth > 20
    stored.other = sprintf('a %s %s, which is too large', mat2str(size(value)), class(value));
  elseif isnumeric(value) || islogical(value)
    stored = matrix(full(double(value)));
  elseif ischar(value) && rows(value) <= 1
    stored = value;
  elseif iscell(value)
    stored.tuple = each(value);
  elseif isa(value, 'containers.Map')
    stored.dict = pairs(keys(value), each(values(value)));
  elseif isstruct(value) && isscalar(value)
    stored.dict = pairs(fieldnames(value)', each(struct2cell(value)));
  else
    stored.other = sprintf('a %s %s', mat2str(size(value)), class(value));
  end
end

function list = pairs(names, items)
  list = cellfun(@(name, item) {name, item}, names, items, 'UniformOutput', false);
end

function stored = matrix(value)
  by_rows = permute(value, ndims(value):-1:1)(:);
  stored = struct('shape', size(value), 'kind', 'f', 'bytes', '');
  if iscomplex(by_rows)
    [stored.kind, by_rows] = deal('c', [real(by_rows), imag(by_rows)]');
  end
  if ~isempty(by_rows)
    stored.bytes = base64_encode(by_rows(:));
  end
end
