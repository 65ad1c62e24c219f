"""The values that pass between the grader, a child and a handout: their kinds, encoding and printed form."""
