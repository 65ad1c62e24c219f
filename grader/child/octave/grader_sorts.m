function grader_sorts(number)
  % Note what sort of value each of the caller's variables holds. The caller is this edited function.
  sorts = getappdata(0, 'grader_sorts');
  for name = evalin('caller', 'who()')'
    sort = sort_of(evalin('caller', name{1}));
    if ~isfield(sorts{number}, name{1}) || numel(sort) > numel(sorts{number}.(name{1}))
      sorts{number}.(name{1}) = sort;
    end
  end
  setappdata(0, 'grader_sorts', sorts);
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
