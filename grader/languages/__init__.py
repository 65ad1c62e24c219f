"""What the grader knows of each language. None of it runs a student's code: `grader.child` does that."""
