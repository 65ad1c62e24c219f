"""The code that shares a process with student code. It knows no exercise and no right answer."""
