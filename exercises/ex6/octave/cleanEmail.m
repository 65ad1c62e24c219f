function words = cleanEmail(email_contents)
  % Turn an email into a column of plain words. There is nothing to fill in here.
  %
  % cleanEmail('Win 20 <b>prizes</b>!') is {'win'; 'number'; 'prize'}.
  text = lower(email_contents(email_contents < 128));
  % That an email has a link or a price says something. Which link or price says little.
  text = regexprep(text, '<[^<>]+>', ' ');  % an HTML tag
  text = regexprep(text, '[0-9]+', 'number');
  text = regexprep(text, '(http|https)://\S*', 'httpaddr');
  text = regexprep(text, '\S+@\S+', 'emailaddr');
  text = regexprep(text, '[$]+', 'dollar');
  pieces = regexp(text, '[\s@$/#.\-:&*+=\[\]?!(){},''">_<;%]', 'split');
  words = regexprep(pieces(:), '[^a-z0-9]', '');
  words = cellfun(@porterStemmer, words(~cellfun(@isempty, words)), 'UniformOutput', false);
end
