function grader_serve()
  % Answer one request after another. Each is 12 characters that give its length, and then JSON.
  mlock();  % a student's `clear all` must leave us alone
  reply(sprintf('%d', numel(available_graphics_toolkits())));
  while numel(count = fread(stdin, [1, 12], 'char=>char')) == 12
    reply(grader_job(fread(stdin, [1, str2double(count)], 'char=>char')));
  end
end

function reply(text)
  fwrite(stdout, [uint8("\ngrader reply: "), uint8(text), 10]);
  fflush(stdout);
end
