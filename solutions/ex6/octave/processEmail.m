function word_indices = processEmail(email_contents)
  % Return a column with the position in the vocabulary of each word of an email.
  vocabList = getVocabList();
  words = cleanEmail(email_contents);
  [known, positions] = ismember(words, vocabList);
  word_indices = positions(known);
end
