"""A whole class: who handed in what, grading it all, and the files with which marks are returned."""
