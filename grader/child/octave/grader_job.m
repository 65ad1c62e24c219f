function reply = grader_job(request)
  % Call one function on each case, and reply in the JSON that a Python child sends.
  mlock();  % a student's `clear all` must leave us alone, so we keep nothing in globals either
  job = jsondecode(request);
  setappdata(0, 'grader_stood_in', false);
  printed = evalc('prepare(job);');
  cases = grader_decode(job.cases);
  calls = cell(1, numel(cases));
  for k = 1:numel(cases)
    hush(job, k > 1 && ~isempty(printed));
    text = evalc('calls{k} = attempt(job, cases{k});');
    printed = [printed, text(1:min(end, 2000 - numel(printed)))];
  end
  answer = struct('calls', {calls}, 'printed', printed, 'stood_in', getappdata(0, 'grader_stood_in'));
  delete(get(0, 'children'));
  reply = uint8(jsonencode(answer));
end

function hush(job, is_quiet)
  % Only the start of what is printed is kept, and showing a long history at each step takes seconds.
  if is_quiet ~= silent_functions(is_quiet)
    feval(merge(is_quiet, 'addpath', 'rmpath'), job.hushed);
  end
end

function prepare(job)
  persistent defined = {};
  warning('off', 'all');
  crash_dumps_octave_core(false);
  grader_figures('prepare');  % any part may draw
  for name = defined
    clear('-f', name{1});
  end
  cd(job.folder);
  if exist('_make_figures')  % beside which oct2py keeps a pause and an input that ask Python's keyboard
    rmpath(fileparts(which('_make_figures')));
  end
  set_path(job);
  if ~isempty(job.script)
    evalin('base', sprintf('try, source(''%s''); end', strrep(job.script, '''', '''''')));
    delete(get(0, 'children'));
  end
  defined = as_row(job.stand_ins);
  for name = defined
    eval(sprintf(['function varargout = %s(varargin)\n setappdata(0, "grader_stood_in", true);' ...
                  'varargout = num2cell(ones(1, max(nargout, 1)));\n end'], name{1}));
  end
end

function set_path(job)
  addpath(job.path{:}, job.idle_plotting);
  if ~isempty(job.drawings)
    rmpath(job.idle_plotting);
  end
  if ~isempty(job.last_resort)
    addpath(job.last_resort{:}, '-end');
  end
  rehash();
end

function list = as_row(list)
  if isempty(list)
    list = {};
  end
  list = list(:)';
end

function call = attempt(job, inputs)
  try
    grader_figures('forget');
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
    end
  end
  where = regexp(text, 'near line (\d+) of file ([^\n]*)', 'tokens', 'once');
  if ~isempty(where)  % a parse error gives its place only in words
    [line, file] = deal(str2double(where{1}), where{2});
    text = regexprep(text, ' near line[^\n]*\s*([^\n]*).*', ': $1');
  end
  facts.raised = {kind, text(1:min(end, 2000)), file, line, {}};
end
