"""Fit a line through two houses, and watch gradient descent do it, using your functions.

Run it with `python lab1.py`, or with `grade run lab1`.
"""

import matplotlib.pyplot as plt
import numpy as np
from compute_cost import compute_cost
from compute_gradient import compute_gradient
from gradient_descent import gradient_descent

from grader.lesson import Lesson, plot_contours

lesson = Lesson(__file__)
x = np.array([1.0, 2.0])  # size, in 1000 sq ft
y = np.array([300.0, 500.0])  # price, in $1000s
ALPHA, STEPS = 0.01, 20_000


def cost(w: float, b: float) -> float:
    return np.asarray(compute_cost(x, y, w, b)).item()


def slopes(w: float, b: float) -> np.ndarray:
    return np.ravel(compute_gradient(x, y, w, b))


def descend(alpha: float, steps: int) -> tuple[np.ndarray, np.ndarray]:
    """The cost and [w, b] after each step from zero."""
    *_, J_history, p_history = gradient_descent(x, y, 0.0, 0.0, alpha, steps, compute_cost, compute_gradient)
    return np.ravel(J_history), np.reshape(p_history, (-1, 2))


with lesson.step("The cost and its slope"), lesson.figure("lab1-slopes"):
    ws = np.linspace(0, 400, 100)
    plt.plot(ws, [cost(w, 100) for w in ws], color="gray", label="Cost")
    for w in (100, 200, 300):
        slope, nearby = slopes(w, 100)[0], np.array([-40, 0, 40])
        plt.plot(
            w + nearby,
            cost(w, 100) + slope * nearby,
            "o--",
            markevery=[1],
            label=f"dj_dw = {slope:.0f} at w = {w}",
        )
    plt.gca().set(xlabel="w", ylabel="Cost", title="The cost against w, with b = 100")
    plt.legend()

with lesson.step("The gradient everywhere"), lesson.figure("lab1-gradient-field"):
    grid = np.array([(w, b) for w in np.linspace(-100, 500, 13) for b in np.linspace(-100, 300, 9)])
    arrows = np.array([slopes(w, b) for w, b in grid])
    plt.quiver(*grid.T, *arrows.T, np.hypot(*arrows.T), angles="xy")
    plt.colorbar(label="Steepness")
    plt.plot(200, 100, "r*", markersize=14, label="Lowest point")
    plt.legend(loc="upper right", framealpha=1)
    plt.gca().set(xlabel="w", ylabel="b", title="The gradient points uphill")

with lesson.step(f"Gradient descent: {STEPS:,} steps at alpha = {ALPHA}"):
    J_history, p_history = descend(ALPHA, STEPS)
    w, b = p_history[-1]
    lesson.show("w and b", [w, b], [199.99999516, 100.00000783], "{:.8f}", any_data=True)
    for size, expected in ((1000, 300), (1200, 340), (2000, 500)):
        price = w * size / 1000 + b
        lesson.show(f"A house of {size} sq ft", price, expected, "${:.1f} thousand", any_data=True)

    with lesson.figure("lab1-cost"):
        _, (start, end) = plt.subplots(1, 2, figsize=(10, 4.5))
        start.plot(range(1, 101), J_history[:100])
        start.set(xlabel="Step", ylabel="Cost", title="The start: a quick fall")
        end.plot(range(1001, STEPS + 1), J_history[1000:])
        end.set(xlabel="Step", ylabel="Cost", title="The rest: a slow fall")

    with lesson.figure("lab1-contours"):
        path = np.vstack([[0, 0], p_history[:100:5], p_history[199::200]])
        plot_contours(cost, np.linspace(-50, 400, 100), np.linspace(-100, 300, 100), ["w", "b"], path)

with lesson.step("A learning rate that is too large"), lesson.figure("lab1-diverging"):
    J_history, p_history = descend(0.8, 8)
    lesson.show(
        "J after 1 and 8 steps at alpha = 0.8", J_history[[0, -1]], [2.58e5, 6.09e8], "{:.3g}", any_data=True
    )
    plt.plot(p_history[:, 0], J_history, "o-", color="tab:red", label="Path of the descent")
    plt.legend()
    for step in range(4, 8):
        plt.annotate(
            f"step {step + 1}",
            (p_history[step, 0], J_history[step]),
            xytext=(0, 9),
            textcoords="offset points",
            ha="center",
        )
    plt.margins(0.1)
    plt.gca().set(xlabel="w", ylabel="Cost", title=r"At $\alpha$ = 0.8, each step overshoots further")
