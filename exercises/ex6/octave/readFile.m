function contents = readFile(filename)
  % Return the text of a file. There is nothing to fill in here.
  contents = fileread(filename);
end
