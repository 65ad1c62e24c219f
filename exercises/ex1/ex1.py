"""Predict a food truck's profit from the population of its city, using your functions.

Run it with `python ex1.py`, or with `grade run ex1`.
"""

import matplotlib.pyplot as plt
import numpy as np
from computeCost import computeCost
from gradientDescent import gradientDescent
from plotData import plotData
from warmUpExercise import warmUpExercise

from grader.lesson import Lesson, name_points, plot_contours, plot_surface

lesson = Lesson(__file__)
x, y = lesson.table("ex1data1.txt", ["population", "profit"]).T
X = np.column_stack([np.ones(len(x)), x])  # the column of ones multiplies theta[0]
ALPHA, STEPS = 0.01, 1500
PRECISE = "{:.10f}"
NAMES = [r"$\theta_0$ (intercept)", r"$\theta_1$ (slope)"]


def cost(intercept: float, slope: float) -> float:
    return np.asarray(computeCost(X.copy(), y.copy(), np.array([intercept, slope], float))).item()


def descend(theta: np.ndarray, steps: int) -> tuple[np.ndarray, np.ndarray]:
    theta, J_history = gradientDescent(X.copy(), y.copy(), theta.copy(), ALPHA, steps)
    return np.ravel(theta), np.ravel(J_history)


with lesson.step("The identity matrix"):
    print(warmUpExercise())
    print("(expect 5 rows of 5, with ones on the diagonal and zeros elsewhere)")

with lesson.step("The data"), lesson.figure("ex1-data"):
    print(f"{len(x)} cities. Population is in 10,000s, and profit in $10,000s.")
    plotData(x.copy(), y.copy())
    name_points({"Cities": np.column_stack([x, y])})
    plt.title("Profit against population")

with lesson.step("The cost of two lines"):
    lesson.show("J at theta = (0, 0)", cost(0, 0), 42.7033874882, PRECISE)
    lesson.show("J at theta = (-1, 2)", cost(-1, 2), 59.0071787730, PRECISE)

with lesson.step(f"Gradient descent: {STEPS} steps at alpha = {ALPHA}"):
    theta, J_history = descend(np.zeros(2), STEPS)
    lesson.show("theta", theta, [-3.3071849202, 1.1721924836], PRECISE)
    lesson.show("J after the first step", J_history[0], 3.7589027094, PRECISE)
    lesson.show("J after the last step", J_history[-1], 2.6863789245, PRECISE)
    for people, expected in ((35_000, 7954.89), (70_000, 48981.62)):
        profit = np.array([1, people / 10_000]) @ theta * 10_000
        lesson.show(f"Predicted profit for {people:,} people", profit, expected, "${:.2f}")

    with lesson.figure("ex1-fit"):
        plt.plot(x, y, "rx", label="Cities")
        plt.plot(x, X @ theta, label="Fitted line")
        plt.gca().set(
            xlabel="Population (10,000s)", ylabel="Profit ($10,000s)", title="The line that descent found"
        )
        plt.legend()

intercepts, slopes = np.linspace(-10, 10, 100), np.linspace(-1, 4, 100)

with lesson.step("The cost of every line"), lesson.figure("ex1-surface"):
    plot_surface(cost, intercepts, slopes, NAMES)

with lesson.step("The way down"), lesson.figure("ex1-contours"):
    path = [np.zeros(2)]
    for steps in [1] * 10 + [90] + [100] * 14:  # the first steps are long, the later ones tiny
        path.append(descend(path[-1], steps)[0])
    plot_contours(cost, intercepts, slopes, NAMES, np.array(path))
