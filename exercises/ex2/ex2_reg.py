"""Tell good microchips from bad with a curved boundary, and see what regularisation does to it.

Run it with `python ex2_reg.py`, or with `grade run ex2`.
"""

import matplotlib.pyplot as plt
import numpy as np
from costFunctionReg import costFunctionReg
from fitting import accuracy, fit
from plotData import plotData
from predict import predict

from grader.lesson import Lesson

lesson = Lesson(__file__)
chips = lesson.table("ex2data2.txt", ["test 1", "test 2", "accepted"])
tests, y = chips[:, :2], chips[:, 2]


def powers(a: np.ndarray, b: np.ndarray, degree: int = 6) -> np.ndarray:
    """The 28 features 1, a, b, a^2, ab, b^2, ..., b^6, along a new last axis."""
    return np.stack([a ** (i - j) * b**j for i in range(degree + 1) for j in range(i + 1)], axis=-1)


X = powers(*tests.T)
across, up = np.meshgrid(*[np.linspace(-1.1, 1.3, 200)] * 2)

for lambda_, remark in [(0, "overfits"), (1, "fits well"), (100, "underfits")]:
    with lesson.step(f"lambda = {lambda_}"), lesson.figure(f"ex2-lambda-{lambda_}"):
        theta, J = fit(costFunctionReg, X, y, float(lambda_))
        print(f"J = {J:.6f}, accuracy on the training data {accuracy(predict(theta, X), y):.2f}%")
        plotData(tests.copy(), y.copy())
        plt.contour(across, up, powers(across, up) @ theta, [0], colors="tab:blue")
        plt.gca().set(
            xlabel="Microchip test 1", ylabel="Microchip test 2", title=rf"$\lambda$ = {lambda_} {remark}"
        )
