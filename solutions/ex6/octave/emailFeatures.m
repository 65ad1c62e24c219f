function x = emailFeatures(word_indices)
  % Return a column x with 1 for each word of the vocabulary that is in the email, and 0 for the others.
  x = zeros(1899, 1);
  x(word_indices) = 1;
end
