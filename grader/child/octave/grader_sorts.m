function grader_sorts(number)
  % Note what the caller's variables hold, as grader.languages.python.sorts does. It is this edited function.
  seen = getappdata(0, 'grader_seen');
  [sorts, checksums] = deal(seen.sorts{number}, seen.checksums{number});
  for name = evalin('caller', 'who()')'
    value = evalin('caller', name{1});
    if ~isfield(sorts, name{1}) || numel(sort_of(value)) > numel(sorts.(name{1}))
      sorts.(name{1}) = sort_of(value);
    end
    if getappdata(0, 'grader_case') == 1 && (last = checksum(value))
      if ~isfield(checksums, name{1})
        checksums.(name{1}) = last;
      end
      checksums.(name{1})(2) = last;
    end
  end
  [seen.sorts{number}, seen.checksums{number}] = deal(sorts, checksums);
  setappdata(0, 'grader_seen', seen);
end

function total = checksum(value)
  total = 0;
  if isfloat(value) && isreal(value)
    total = full(sum(value(:) + value(:) .^ 2 / 3));
    total(~isfinite(total)) = 0;
  end
end

function sort = sort_of(value)
  if is_function_handle(value)
    sort = {'function'};
  elseif ischar(value)
    sort = {'text'};
  elseif ~isnumeric(value) && ~islogical(value)
    sort = {'list'};
  elseif isscalar(value)
    sort = {merge(value == fix(value), 'whole', 'real')};
  elseif isvector(value)
    sort = {'vector', 'real'};
  else
    sort = {'matrix', 'vector', 'real'};
  end
end
