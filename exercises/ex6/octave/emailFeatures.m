function x = emailFeatures(word_indices)
  % Return a column x with 1 for each word of the vocabulary that is in the email, and 0 for the others.
  %
  % word_indices is k x 1, with numbers from 1 to 1899 and perhaps repeats. x is 1899 x 1.
  % emailFeatures([6; 3; 1; 3]) is [1; 0; 1; 0; 0; 1; 0; 0; ...].

  % Replace the next line with your code.
  error('grader:notStarted', 'emailFeatures is not written yet');
end
