function seen = grader_figures(action)
  % Watch the figures that a function makes. 'collect' describes each set of axes, open or closed.
  mlock();
  switch action
    case 'prepare'
      if any(strcmp(available_graphics_toolkits(), 'gnuplot'))
        % graphics_toolkit() would run gnuplot to ask its version, and a confined Octave runs nothing.
        __init_gnuplot__();
        set(0, 'defaultfigure__graphics_toolkit__', 'gnuplot');
      end
      set(0, 'defaultfigurecloserequestfcn', @(figure, ~) look_then_close(figure));
    case 'forget'
      setappdata(0, 'grader_axes', {});
    case 'collect'
      for figure = get(0, 'children')'
        look(figure);
      end
      seen = getappdata(0, 'grader_axes');
  end
end

function look_then_close(figure)
  look(figure);
  delete(figure);
end

function look(figure)
  seen = getappdata(0, 'grader_axes');
  for ax = findobj(figure, 'type', 'axes')'
    [series, bars] = deal({}, zeros(0, 3));
    for handle = findobj(ax, 'visible', 'on', '-not', 'type', 'axes')'
      drawn = get(handle);
      if all(isfield(drawn, {'marker', 'xdata'}))
        series = [series, describe_series(drawn, get(ax, 'color'))];
      end
      if strcmp(drawn.type, 'patch') && rows(drawn.xdata) == 4  % each column has a bar's corners
        bars = [bars; min(drawn.xdata)', max(drawn.xdata)', max(drawn.ydata)'];
      end
    end
    seen{end + 1} = struct('xlabel', label(ax, 'xlabel'), 'ylabel', label(ax, 'ylabel'), 'series', {series}, ...
                           'limits', {{limits(ax, 'xlim'), limits(ax, 'ylim')}}, 'bars', grader_encode(bars));
  end
  setappdata(0, 'grader_axes', seen);
end

function ends = limits(ax, which)
  ends = merge(strcmp(get(ax, [which 'mode']), 'manual'), min(max(get(ax, which), -1e300), 1e300), []);
end

function text = label(ax, which)
  text = '';
  if strcmp(get(ax, 'visible'), 'on') && strcmp(get(get(ax, which), 'visible'), 'on')
    text = strjoin(cellstr(get(get(ax, which), 'string'))(:)', ' ');
  end
end

function series = describe_series(drawn, background)
  % A line, or a scatter, which gives one series for each of its colours and sizes.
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
  looks = [color_of_each(colors, rows(points)), [sizes(:); 36](min(1:rows(points), max(numel(sizes), 1)))(:)];
  joined = strcmp(drawn.type, 'line') && ~strcmp(drawn.linestyle, 'none');
  for look = unique(looks, 'rows')'
    if ~isequal(look(1:3)', background) && look(4) > 0
      traits = {disp(drawn.markerfacecolor), disp(drawn.markeredgecolor), sprintf('%g', look(4))};
      series{end + 1} = struct('points', grader_encode(points(all(looks == look', 2), :)), 'color', look(1:3), ...
                               'marker', strrep(drawn.marker, 'none', ''), 'traits', {traits}, 'joined', joined);
    end
  end
end

function colors = color_of_each(colors, count)
  if isvector(colors) && numel(colors) == count && ~isequal(size(colors), [1, 3])  % values to map
    colors = (colors(:) - min(colors)) / max(max(colors) - min(colors), eps) * [1, 1, 0];
  elseif ~isequal(size(colors), [count, 3])  % one colour for all
    colors = repmat(resize(colors, 1, 3), count, 1);
  end
end
