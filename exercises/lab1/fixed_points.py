"""A quick cost and gradient for the two points (0, 0) and (1, 0) alone. There is nothing to fill in here.

The grader passes them to your gradient_descent for its one very long run.
"""


def fixed_cost(x: object, y: object, w: float, b: float) -> float:
    return (b * b + (w + b) * (w + b)) / 4


def fixed_gradient(x: object, y: object, w: float, b: float) -> tuple[float, float]:
    return (w + b) / 2, w / 2 + b
