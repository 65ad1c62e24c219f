function call = grader_call(job, inputs)
  % The outputs of one call, or its error, in the form that a Python child sends.
  mlock();
  try
    if ~isempty(job.drawings)
      delete(get(0, 'children'));  % only now, as that is slow and the last call's figures can stay
      grader_figures('forget');
    end
    call.values = cellfun(@grader_encode, results(job, inputs), 'UniformOutput', false);
    for position = job.drawings(:)'
      drawing = struct('drawing', {grader_figures('collect')});
      call.values = [call.values(1:min(end, position - 1)), {drawing}, call.values(position:end)];
    end
  catch failure
    call = struct('error', describe(failure, job));
    delete(get(0, 'children'));
  end
end

function outputs = results(job, inputs)
  is_step = cellfun(@(input) isstruct(input) && isfield(input, 'grader_method'), inputs);
  if any(is_step)
    outputs = {take_steps(feval(job.name, inputs{~is_step}), inputs(is_step))};
    return;
  end
  declared = nargout(job.name);
  outputs = cell(1, merge(declared < 0, job.outputs, min(declared, job.outputs)));
  if isempty(outputs)
    feval(job.name, inputs{:});
  else
    [outputs{:}] = feval(job.name, inputs{:});
  end
  if isequal(outputs, {1i}) && takes_j_for_i(job.name)
    outputs = {};
  end
end

function answer = takes_j_for_i(name)
  % Octave takes an output J that was never set for the imaginary unit.
  answer = ~isempty(regexp(fileread(which(name)), 'function\s+\[?\s*[IJij]\s*\]?\s*=', 'once'));
end

function outcomes = take_steps(object, steps)
  outcomes = cell(size(steps));
  for k = 1:numel(steps)
    [name, inputs] = deal(steps{k}.grader_method, steps{k}.inputs);
    ans = [];  % a method with no result leaves it so
    if ismethod(object, name)
      feval(name, object, inputs{:});
    else
      ans = object.(name);
    end
    outcomes{k} = ans;
  end
end

function facts = describe(failure, job)
  [kind, text, file, line] = deal(failure.identifier, strrep(failure.message, job.root, ''), '', 0);
  for frame = failure.stack(:)'
    path = strrep(frame.file, '\', '/');
    if strncmp(path, job.root, numel(job.root))
      [file, line] = deal(path(numel(job.root) + 1:end), max(frame.line, 0));
      break;
    elseif isempty(path) && any(edited = strcmp(frame.name, job.edited))
      [file, line] = deal(sprintf('<edited>%d', find(edited, 1) - 1), frame.line - 1);
      break;
    end
  end
  where = regexp(text, 'near line (\d+) of file ([^\n]*)', 'tokens', 'once');
  if ~isempty(where)  % a parse error gives its place only in words
    [line, file] = deal(str2double(where{1}), where{2});
    text = regexprep(text, ' near line[^\n]*\s*([^\n]*).*', ': $1');
  end
  facts.raised = {kind, text(1:min(end, 2000)), file, line, {}};
end
