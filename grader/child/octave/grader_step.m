function going = grader_step(limit)
  % Count one round of a loop, and raise an error after too many. With a limit, start a new count.
  % With 'early', only say whether this is one of the first rounds.
  persistent taken = 0;
  persistent most = 0;
  going = true;
  if ~nargin
    if ++taken > most
      error('grader:Endless', 'it took too many steps');
    end
  elseif ischar(limit)
    going = taken < 5;
  else
    [taken, most] = deal(0, limit);
  end
end
