"""The code that runs in a child, beside a student's. It knows no exercise and no right answer."""

REQUEST_SIZE = 16  # bytes in each request to the worker: a verb and a number
