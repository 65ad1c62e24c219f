function reply = grader_job(request)
  % Call one function on each case, and reply in the JSON that a Python child sends.
  mlock();  % a student's `clear all` must leave us alone, so we keep nothing in globals either
  job = jsondecode(request);
  if isfield(job, 'programs')
    evalc('if job.is_first, prepare(job); end; reply = grader_trials(job);');
    return;
  end
  setappdata(0, 'grader_stood_in', false);
  printed = evalc('prepare(job);');
  cases = grader_decode(job.cases);
  calls = cell(1, numel(cases));
  for k = 1:numel(cases)
    hush(job, k > 1 && ~isempty(printed));
    text = evalc('calls{k} = grader_call(job, cases{k});');
    printed = [printed, text(1:min(end, 2000 - numel(printed)))];
  end
  answer = struct('calls', {calls}, 'printed', printed, 'stood_in', getappdata(0, 'grader_stood_in'));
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
  missing_function_hook('');  % its advice needs another program, which a confined child cannot start
  crash_dumps_octave_core(false);
  delete(get(0, 'children'));
  grader_figures('prepare');  % any part may draw
  for name = defined
    clear('-f', name{1});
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
  % Each change makes Octave look through its whole path again, so make only those that are needed.
  persistent last = {};
  wanted = {job.folder, job.path, job.last_resort, job.layout};
  if ~isequal(last, [wanted, {pwd(), path()}])
    cd(job.folder);
    if exist('_make_figures')  % beside which oct2py keeps a pause and an input that ask Python's keyboard
      rmpath(fileparts(which('_make_figures')));
    end
    addpath(job.path{:}, job.idle_plotting);
    if ~isempty(job.last_resort)
      addpath(job.last_resort{:}, '-end');
    end
    if ~isempty(last)
      rehash();
    end
    last = [wanted, {pwd(), path()}];
  end
  if ~isempty(job.drawings)
    rmpath(job.idle_plotting);
  end
end

function list = as_row(list)
  if isempty(list)
    list = {};
  end
  list = list(:)';
end
