"""Predict admissions and microchip tests with logistic regression, using your functions.

Run it with `python lab2.py`, or with `grade run lab2`.
"""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from compute_cost import compute_cost
from compute_cost_reg import compute_cost_reg
from compute_gradient import compute_gradient
from compute_gradient_reg import compute_gradient_reg
from gradient_descent import gradient_descent
from map_feature import map_feature
from predict import predict
from sigmoid import sigmoid

from grader.lesson import Lesson, plot_boundary, plot_classes

lesson = Lesson(__file__)
applicants = lesson.table("ex2data1.txt", ["exam 1", "exam 2", "admitted"])
chips = lesson.table("ex2data2.txt", ["test 1", "test 2", "accepted"])
scores, admitted = applicants[:, :2], applicants[:, 2]
tests, accepted = chips[:, :2], chips[:, 2]
ALPHA, STEPS = 1.0, 1000


def descend(
    X: np.ndarray, y: np.ndarray, cost: Callable, gradient: Callable, lambda_: float | None = None
) -> tuple[np.ndarray, float, list[float]]:
    """w, b and the cost after each step from zero."""
    with lesson.progress("Training", STEPS) as advance:

        def reported_cost(*arguments: object) -> float:
            J = np.asarray(cost(*arguments)).item()
            advance(f"J = {J:.4f}")
            return J

        start = np.zeros(X.shape[1])
        return gradient_descent(X, y, start, 0.0, reported_cost, gradient, ALPHA, STEPS, lambda_)[:3]


def show_accuracy(X: np.ndarray, y: np.ndarray, w: np.ndarray, b: float, expected: float) -> None:
    accuracy = 100 * np.mean(np.ravel(predict(X, w, b)) == y)
    lesson.show("Accuracy on the training data", accuracy, expected, "{:.2f}%")


def plot_applicants(title: str) -> None:
    plot_classes(scores, admitted, ["Not admitted", "Admitted"])
    plt.gca().set(xlabel="Exam 1 score", ylabel="Exam 2 score", title=title)


def try_lambda(lambda_: float, remark: str, expected_J: float, expected_accuracy: float) -> None:
    X = map_feature(*tests.T)
    with lesson.step(f"Microchips at lambda = {lambda_:g}"):
        w, b, J_history = descend(X, accepted, compute_cost_reg, compute_gradient_reg, lambda_)
        lesson.show("J", J_history[-1], expected_J, "{:.4f}")
        with lesson.figure(f"lab2-lambda-{lambda_:g}"):
            plot_classes(tests, accepted, ["Rejected", "Accepted"])
            plot_boundary(lambda first, second: map_feature(first, second) @ w + b)
            title = rf"$\lambda$ = {lambda_:g} {remark}"
            plt.gca().set(xlabel="Microchip test 1", ylabel="Microchip test 2", title=title)
        show_accuracy(X, accepted, w, b, expected_accuracy)


with lesson.step("The data"), lesson.figure("lab2-data"):
    plot_applicants("Admitted (y = 1) or not (y = 0)")

with lesson.step("The sigmoid"):
    lesson.show("At -1, 0 and 2", sigmoid(np.array([-1.0, 0, 2])), [0.268941, 0.5, 0.880797], any_data=True)

with lesson.step("The cost and gradient at w = 0 and b = 0"):
    lesson.show("J", compute_cost(scores, admitted, np.zeros(2), 0.0), 0.693147, any_data=True)
    dj_db, dj_dw = compute_gradient(scores, admitted, np.zeros(2), 0.0)
    lesson.show("dj_db", dj_db, -0.06)
    lesson.show("dj_dw", dj_dw, [-7.203626, -10.735272])

with lesson.step(f"Gradient descent: {STEPS} steps at alpha = {ALPHA:g}, on scaled scores"):
    mu, sigma = scores.mean(axis=0), scores.std(axis=0)
    scaled = (scores - mu) / sigma
    w, b, J_history = descend(scaled, admitted, compute_cost, compute_gradient)
    lesson.show("J", J_history[-1], 0.2499, "{:.4f}")

    with lesson.figure("lab2-cost"):
        plt.semilogx(range(1, STEPS + 1), J_history, label="Cost")
        plt.gca().set(xlabel="Step", ylabel="Cost", title="The cost falls at every step")
        plt.legend()

    with lesson.figure("lab2-boundary"):
        plot_applicants("The decision boundary, where the probability is 0.5")
        plot_boundary(lambda first, second: (np.dstack([first, second]) - mu) / sigma @ w + b)

    show_accuracy(scaled, admitted, w, b, 88)

try_lambda(1.0, "fits well", 0.4431, 87.29)
try_lambda(100.0, "underfits", 0.6803, 73.73)
