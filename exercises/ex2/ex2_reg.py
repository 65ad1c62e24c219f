"""Tell good microchips from bad with a curved boundary, and see what regularisation does to it.

Run it with `python ex2_reg.py`, or with `grade run ex2`.
"""

import matplotlib.pyplot as plt
import numpy as np
from costFunctionReg import costFunctionReg
from fitting import accuracy, fit
from predict import predict

from grader.lesson import Lesson, plot_boundary, plot_classes

lesson = Lesson(__file__)
chips = lesson.table("ex2data2.txt", ["test 1", "test 2", "accepted"])
tests, y = chips[:, :2], chips[:, 2]


def powers(a: np.ndarray, b: np.ndarray, degree: int = 6) -> np.ndarray:
    """The 28 features 1, a, b, a^2, ab, b^2, ..., b^6, along a new last axis."""
    return np.stack([a ** (i - j) * b**j for i in range(degree + 1) for j in range(i + 1)], axis=-1)


def try_lambda(lambda_: float, remark: str, expected_J: float | str, expected_accuracy: float | str) -> None:
    X = powers(*tests.T)
    with lesson.step(f"lambda = {lambda_:g}"), lesson.figure(f"ex2-lambda-{lambda_:g}"):
        theta, J = fit(costFunctionReg, X, y, lambda_)
        lesson.show("J", J, expected_J)
        lesson.show(
            "Accuracy on the training data", accuracy(predict(theta, X), y), expected_accuracy, "{:.2f}%"
        )
        plot_classes(tests, y, ["Rejected", "Accepted"])
        plot_boundary(lambda a, b: powers(a, b) @ theta)
        plt.gca().set(
            xlabel="Microchip test 1", ylabel="Microchip test 2", title=rf"$\lambda$ = {lambda_:g} {remark}"
        )


try_lambda(0.0, "overfits", "below 0.3", "above 90%")  # with no penalty, it depends on where the search stops
try_lambda(1.0, "fits well", 0.443133, 87.29)
try_lambda(100.0, "underfits", 0.680287, 73.73)
