function reply = grader_job(request, varargin)
  % Call one function on each case and reply in the JSON that a Python child sends.
  % The arguments of all the cases arrive in one list, because a round trip is slow.
  global grader_stood_in grader_axes;
  job = jsondecode(request);
  grader_stood_in = false;
  prepare_figures();  % any part may draw
  printed = evalc('prepare(job);');
  cases = reshape(varargin, numel(varargin) / job.cases, job.cases);
  calls = cell(1, job.cases);
  for k = 1:job.cases
    grader_axes = {};
    text = evalc('calls{k} = attempt(job, cases(:, k));');
    printed = [printed, text(1:min(end, 2000 - numel(printed)))];
  end
  answer = struct('calls', {calls}, 'printed', printed, 'stood_in', isequal(grader_stood_in, true));
  delete(get(0, 'children'));
  reply = uint8(jsonencode(answer));
end

function prepare_figures()
  if any(strcmp(available_graphics_toolkits(), 'gnuplot'))
    % graphics_toolkit() would run gnuplot to ask its version, and a confined Octave runs nothing.
    __init_gnuplot__();
    set(0, 'defaultfigure__graphics_toolkit__', 'gnuplot');
  end
  set(0, 'defaultfigurecloserequestfcn', @(figure, ~) look_then_close(figure));
end

function prepare(job)
  persistent defined = {};
  warning('off', 'all');
  crash_dumps_octave_core(false);
  for name = defined
    clear('-f', name{1});
  end
  cd(job.folder);
  if exist('_make_figures')  % beside which oct2py keeps a pause and an input that ask Python's keyboard
    rmpath(fileparts(which('_make_figures')));
  end
  addpath(job.path{:}, job.idle_pens);
  if job.draws
    rmpath(job.idle_pens);
  end
  if ~isempty(job.beside)
    addpath(job.beside{:}, '-end');
  end
  rehash();
  defined = as_row(job.stand_ins);
  for name = defined
    eval(sprintf(['function varargout = %s(varargin)\n global grader_stood_in; grader_stood_in = true;' ...
                  'varargout = num2cell(ones(1, max(nargout, 1)));\n end'], name{1}));
  end
end

function list = as_row(list)
  if isempty(list)
    list = {};
  end
  list = list(:)';
end

function call = attempt(job, inputs)
  global grader_axes;
  try
    for k = find(cellfun(@ischar, inputs))'
      inputs{k} = str2func(inputs{k});
    end
    if job.draws
      feval(job.name, inputs{:});
      close('all');
      call.axes = grader_axes;
    else
      declared = nargout(job.name);
      outputs = cell(1, merge(declared < 0, job.outputs, min(declared, job.outputs)));
      if isempty(outputs)
        feval(job.name, inputs{:});
      else
        [outputs{:}] = feval(job.name, inputs{:});
      end
      if isequal(outputs, {1i})  % Octave takes a J that was never set for the imaginary unit
        outputs = {};
      end
      call.values = cellfun(@encode, outputs, 'UniformOutput', false);
    end
  catch failure
    call = struct('error', describe(failure, job.root));
    delete(get(0, 'children'));
  end
end

function value = encode(x)
  if (isnumeric(x) || islogical(x)) && numel(x) <= 100000 && ~any(imag(x(:)))
    by_rows = permute(full(double(real(x))), ndims(x):-1:1);
    value = struct('shape', size(x), 'hex', reshape(num2hex(by_rows(:))', 1, []));
  else
    value.other = sprintf('a %s %s%s', mat2str(size(x)), merge(iscomplex(x), 'complex ', ''), class(x));
  end
end

function facts = describe(failure, root)
  text = strrep(failure.message, root, '');
  facts = struct('kind', failure.identifier, 'text', text(1:min(end, 2000)), 'file', '', 'line', 0);
  for frame = failure.stack(:)'
    file = strrep(frame.file, '\', '/');
    if strncmp(file, root, numel(root))
      facts.file = file(numel(root) + 1:end);
      facts.line = max(frame.line, 0);
      break;
    end
  end
  where = regexp(text, 'near line (\d+) of file ([^\n]*)', 'tokens', 'once');
  if ~isempty(where)  % a parse error gives its place only in words
    [facts.line, facts.file] = deal(str2double(where{1}), where{2});
    facts.text = regexprep(text, ' near line[^\n]*\s*([^\n]*).*', ': $1');
  end
end

function look_then_close(figure)
  global grader_axes;
  for ax = findobj(figure, 'type', 'axes')'
    series = {};
    for drawn = findobj(ax, 'visible', 'on', '-property', 'marker', '-property', 'xdata')'
      series = [series, describe_series(get(drawn), get(ax, 'color'))];
    end
    grader_axes{end + 1} = struct('xlabel', label(ax, 'xlabel'), 'ylabel', label(ax, 'ylabel'), ...
                                  'limits', {{limits(ax, 'xlim'), limits(ax, 'ylim')}}, 'series', {series});
  end
  delete(figure);
end

function ends = limits(ax, which)
  ends = merge(strcmp(get(ax, [which 'mode']), 'manual'), min(max(get(ax, which), -1e300), 1e300), []);
end

function text = label(ax, which)
  text = strjoin(cellstr(get(get(ax, which), 'string'))(:)', ' ');
end

function series = describe_series(drawn, background)
  % A line, or a scatter, which gives one series for each of its colours.
  series = {};
  points = [drawn.xdata(:), drawn.ydata(:)];
  if strcmp(drawn.type, 'line')
    [colors, sizes] = deal(drawn.color, drawn.markersize);
  elseif isfield(drawn, 'sizedata')
    [colors, sizes] = deal(drawn.cdata, drawn.sizedata);
  else
    return;
  end
  for paint = {drawn.markeredgecolor, drawn.markerfacecolor}
    if isnumeric(paint{1}) && ~isequal(paint{1}, background)
      colors = paint{1};
    end
  end
  if isvector(colors) && numel(colors) == rows(points) && ~isequal(size(colors), [1, 3])  % values to map
    colors = (colors(:) - min(colors)) / max(max(colors) - min(colors), eps) * [1, 1, 0];
  elseif ~isequal(size(colors), [rows(points), 3])  % one colour for all
    colors = repmat(resize(colors, 1, 3), rows(points), 1);
  end
  joined = strcmp(drawn.type, 'line') && ~strcmp(drawn.linestyle, 'none');
  traits = cellfun(@disp, {drawn.markerfacecolor, drawn.markeredgecolor, sizes(1:min(end, 1))}, 'UniformOutput', false);
  for color = unique(colors, 'rows')'
    if ~isequal(color', background)
      series{end + 1} = struct('points', encode(points(all(colors == color', 2), :)), 'color', color, ...
                               'marker', strrep(drawn.marker, 'none', ''), 'traits', {traits}, 'joined', joined);
    end
  end
end
