function A = warmUpExercise()
  % Return the 5 x 5 identity matrix.
  %
  % It has ones on the diagonal and zeros elsewhere. The 2 x 2 one is [1 0; 0 1].

  % Replace the next line with your code.
  error('grader:notStarted', 'warmUpExercise is not written yet');
end
