function vocabList = getVocabList()
  % Return the 1899 stems that the spam filter knows, as a cell array. There is nothing to fill in here.
  %
  % They are in alphabetical order. In the file, each comes after its line's number.
  data = fullfile(fileparts(mfilename('fullpath')), '..', '..', '..', 'data', 'ex6');
  file = file_in_path([path(), pathsep(), data], 'vocab.txt');
  vocabList = regexp(readFile(file), '[a-z]+', 'match')';
end
