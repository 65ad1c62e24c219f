"""The grader's side of running student code: starting children, watching them and reading their replies."""
