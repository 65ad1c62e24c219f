"""Python, as the grader reads it. A child shares the modules that parse and call."""
