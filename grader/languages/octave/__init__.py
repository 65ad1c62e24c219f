"""Octave, as the grader reads it. A child shares the module that finds functions in a file."""
