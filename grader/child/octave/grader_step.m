function going = grader_step(limit)
  % Count one round of a loop, and raise an error after too many. With a limit, start a new count.
  persistent left = 0;
  if nargin
    left = limit;
  elseif --left < 0
    error('grader:Endless', 'it took too many steps');
  end
  going = true;
end
