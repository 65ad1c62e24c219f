function value = grader_decode(stored)
  % A value from the JSON that grader.values.encoding writes, after jsondecode.
  if ischar(stored)
    value = stored;
  elseif isfield(stored, 'shape')
    value = matrix(stored);
  elseif isfield(stored, 'uses')
    value = str2func(stored.uses);
  elseif isfield(stored, 'tuple')
    value = cellfun(@grader_decode, as_cell(stored.tuple), 'UniformOutput', false);
  else
    value = struct();
    for pair = as_cell(stored.dict)
      value.(pair{1}{1}) = grader_decode(pair{1}{2});
    end
  end
end

function items = as_cell(items)
  if ~iscell(items)  % jsondecode makes one array of items that are alike
    items = num2cell(items);
  end
  items = reshape(items, 1, []);
end

function value = matrix(stored)
  if isempty(stored.bytes)
    numbers = [];
  elseif stored.kind == 'b'
    numbers = logical(matlab.net.base64decode(stored.bytes));
  else
    numbers = base64_decode(stored.bytes);
  end
  if stored.kind == 'c'
    numbers = complex(numbers(1:2:end), numbers(2:2:end));
  end
  value = permute(reshape(numbers, stored.shape(end:-1:1)'), numel(stored.shape):-1:1);  % it came row by row
end
