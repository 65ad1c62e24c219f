"""Notebooks: the starter for each exercise, and grading the cells of one that is running."""
