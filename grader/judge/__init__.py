"""Compare what came back with the answer key, and explain the difference. Runs in the grader alone."""
