function movieList = loadMovieList()
  % Return the title of each row of Y, as a cell array. There is nothing to fill in here.
  %
  % The file is in Latin-1, with a number and a title on each line.
  data = fullfile(fileparts(mfilename('fullpath')), '..', '..', '..', 'data', 'ex8');
  file = file_in_path([path(), pathsep(), data], 'movie_ids.txt');
  found = regexp(native2unicode(uint8(fileread(file)), 'latin1'), '\d+[ \t]+([^\n]*\S)', 'tokens');
  movieList = [found{:}]';
end
