function word_indices = processEmail(email_contents)
  % Return a column with the position in the vocabulary of each word of an email.
  %
  % Keep the order of the words, and keep repeats. Skip a word that is not in the vocabulary.
  % If the vocabulary were {'click'; 'now'; 'win'}, the email 'Win, win big now!' would give [3; 3; 2].
  vocabList = getVocabList();          % a 1899 x 1 cell array of words
  words = cleanEmail(email_contents);  % a cell array of the email's words, in the same form

  % Replace the next line with your code.
  error('grader:notStarted', 'processEmail is not written yet');
end
