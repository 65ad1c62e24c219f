"""Predict a house's price from its size and bedrooms, using your optional functions.

Run it with `python ex1_multi.py`, or with `grade run ex1`.
"""

import matplotlib.pyplot as plt
import numpy as np
from featureNormalize import featureNormalize
from gradientDescentMulti import gradientDescentMulti
from normalEqn import normalEqn

from grader.lesson import Lesson

lesson = Lesson(__file__)
houses = lesson.table("ex1data2.txt", ["size", "bedrooms", "price"])
features, prices = houses[:, :2], houses[:, 2]
HOUSE = np.array([1650, 3])


def with_ones(columns: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(columns)), columns])


def normalized() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    X_norm, mu, sigma = featureNormalize(features.copy())
    return np.asarray(X_norm), np.ravel(mu), np.ravel(sigma)


def descend(alpha: float, steps: int) -> tuple[np.ndarray, np.ndarray]:
    theta, J_history = gradientDescentMulti(
        with_ones(normalized()[0]), prices.copy(), np.zeros(3), alpha, steps
    )
    return np.ravel(theta), np.ravel(J_history)


def price_by_descent(alpha: float, steps: int, expected_theta: list[float], expected_price: float) -> None:
    _, mu, sigma = normalized()
    theta, _ = descend(alpha, steps)
    price = np.append(1, (HOUSE - mu) / sigma) @ theta  # a new house is scaled as the old ones were
    print(f"{steps} steps at alpha = {alpha}")
    lesson.show("  theta", theta, expected_theta, "{:.2f}")
    lesson.show("  Price", price, expected_price, "${:.2f}")


with lesson.step("Normalising the features", optional=True):
    X_norm, mu, sigma = normalized()
    lesson.show("mu", mu, [1953.787234, 2.957446809], "{:.10g}")
    lesson.show("sigma", sigma, [730.3816434, 0.8064265461], "{:.10g}")
    lesson.show("The first house, scaled", X_norm[0], [-0.503555, 0.052768])

with lesson.step("Choosing the learning rate", optional=True), lesson.figure("ex1-learning-rates"):
    for alpha, remark in [(0.003, ": too small"), (0.03, ""), (0.1, ""), (0.3, ""), (1.4, ": diverges")]:
        plt.semilogy(range(1, 51), descend(alpha, 50)[1], label=rf"$\alpha$ = {alpha}{remark}")
    plt.ylim(descend(0.3, 50)[1][-1] / 2, descend(0.003, 1)[1][0] * 10)
    plt.gca().set(xlabel="Step", ylabel="Cost", title="The same descent at five learning rates")
    plt.legend(loc="upper left", bbox_to_anchor=(1, 1))

with lesson.step("A house of 1650 sq ft with 3 bedrooms, by descent", optional=True):
    price_by_descent(0.01, 400, [340085.81, 97876.23, 361.83], 299395.30)
    price_by_descent(0.3, 400, [346302.13, 116220.82, -17847.08], 297020.72)
    print("The first run has not converged yet. The second has.")

with lesson.step("The same house, by the normal equation", optional=True):
    theta = np.ravel(normalEqn(with_ones(features), prices.copy()))
    lesson.show("theta", theta, [100860.302280, 159.123414, -22131.072346])
    lesson.show("Price", np.append(1, HOUSE) @ theta, 297020.72, "${:.2f}")
    print("This theta has other units than the one from descent: dollars for a square foot or a bedroom,")
    print("not for a standard deviation. Both describe the same plane, so the prices agree.")
