function reply = grader_trials(job)
  % Define each program's functions in place of the student's files, and call it on each case.
  mlock();
  cases = grader_decode(job.cases);
  nothing = repmat({struct()}, 1, numel(job.edited));
  setappdata(0, 'grader_seen', struct('sorts', {nothing}, 'checksums', {nothing}));
  profile('clear');
  __profiler_enable__(true);  % the number of calls measures the work, and is the same on every machine
  table = cell(1, numel(job.programs));
  for n = 1:numel(table)
    table{n} = outcomes(job, job.programs{n}, cases);
  end
  __profiler_enable__(false);
  calls = sum([0, __profiler_data__().NumCalls]);
  reply = uint8(jsonencode(struct('table', {table}, 'calls', calls, 'seen', getappdata(0, 'grader_seen'))));
end

function row = outcomes(job, program, cases)
  row = cell(1, numel(cases));
  try
    for text = program(:)'
      eval(text{1});
    end
  catch
    row(:) = {struct('error', struct('raised', {{'SyntaxError', '', '', 0, {}}}))};
    return;
  end
  for k = 1:numel(cases)
    grader_step(job.steps(k));
    setappdata(0, 'grader_case', k);
    row{k} = grader_call(job, cases{k});
  end
end
