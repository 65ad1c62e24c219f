"""The code that shares a process with student code. It knows no exercise and no right answer."""

REQUEST_SIZE = 16  # bytes in each request to the nursery: a verb and a number
