"""Predict the flow out of a dam, and tell bias from variance, using your functions.

Run it with `python ex5.py`, or with `grade run ex5`.
"""

from collections.abc import Callable
from contextlib import suppress

import matplotlib.pyplot as plt
import numpy as np
from featureNormalize import featureNormalize
from learningCurve import learningCurve
from linearRegCostFunction import linearRegCostFunction
from matplotlib.axes import Axes
from polyFeatures import polyFeatures
from trainLinearReg import trainLinearReg
from validationCurve import validationCurve

from grader.lesson import Lesson

lesson = Lesson(__file__)
x, y, xval, yval, xtest, ytest = lesson.matrices(
    "ex5data1.mat", X=("m",), y=("m",), Xval=("v",), yval=("v",), Xtest=("t",), ytest=("t",)
)
DEGREE = 8


def line(levels: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(levels)), levels])


def powers(levels: np.ndarray) -> np.ndarray:
    """Your polyFeatures may want its numbers flat, or as a column."""
    with suppress(IndexError, TypeError, ValueError):
        table = np.asarray(polyFeatures(levels.copy(), DEGREE))
        if table.shape == (len(levels), DEGREE):
            return table
    return np.asarray(polyFeatures(levels.reshape(-1, 1).copy(), DEGREE))


def polynomial(levels: np.ndarray) -> np.ndarray:
    _, mu, sigma = featureNormalize(powers(x))  # every set is scaled by the training set's mu and sigma
    return line((powers(levels) - mu) / sigma)


def plot_data(axes: Axes) -> None:
    axes.plot(x, y, "x", color="tab:blue", markersize=9, markeredgewidth=2, label="Training")
    axes.plot(xval, yval, ".", color="tab:orange", label="Validation")
    axes.set(xlabel="Change in water level", ylabel="Flow out of the dam")


def study(name: str, title: str, features: Callable, lambda_: float, expected: list[float]) -> None:
    """Draw a model's fit beside its learning curve."""
    theta = trainLinearReg(features(x), y, lambda_)
    curves = learningCurve(features(x), y.copy(), features(xval), yval.copy(), lambda_)
    error_train, error_val = map(np.ravel, curves)
    lesson.show(
        "Training and validation error, with all examples", [error_train[-1], error_val[-1]], expected
    )

    with lesson.figure(name):
        _, (fit, curve) = plt.subplots(1, 2, figsize=(11, 4.8))
        plot_data(fit)
        left, right = fit.get_xlim()
        levels = np.linspace(left, right, 200)
        fit.margins(y=0.3)
        fit.set(xlim=(left, right), ylim=fit.get_ylim(), title=title)
        fit.plot(levels, features(levels) @ theta, "k", label="Model")
        fit.legend()
        curve.plot(range(1, len(y) + 1), error_train, "o-", label="Training")
        curve.plot(range(1, len(y) + 1), error_val, "o-", label="Validation")
        curve.set(xlabel="Training examples", ylabel="Error", title="Its learning curve")
        curve.legend()


with lesson.step("The data"), lesson.figure("ex5-data"):
    print(f"{len(y)} examples to train, {len(yval)} to validate and {len(ytest)} to test.")
    plot_data(plt.gca())
    plt.title("The flow rises faster and faster")
    plt.legend()

with lesson.step("The cost and gradient at theta = (1, 1) and lambda = 1"):
    J, grad = linearRegCostFunction(line(x), y.copy(), np.ones(2), 1.0)
    lesson.show("J", J, 230.270313)
    lesson.show("grad", grad, [-13.060758, 462.074556])

with lesson.step("A straight line"):
    lesson.show("theta", trainLinearReg(line(x), y, 0.0), [12.878350, 0.370613])
    study("ex5-line", "A line: high bias", line, 0.0, [7.272934, 8.888523])

for lambda_, remark, expected in [
    (0.0, "high variance", [0.282626, 56.854808]),
    (1.0, "a good fit", [2.329853, 2.482717]),
    (100.0, "high bias", [31.647895, 23.947608]),
]:
    with lesson.step(f"Degree {DEGREE} at lambda = {lambda_:g}"):
        title = rf"Degree {DEGREE}, $\lambda$ = {lambda_:g}: {remark}"
        study(f"ex5-lambda-{lambda_:g}", title, polynomial, lambda_, expected)

with lesson.step("Choosing lambda"):
    curves = validationCurve(polynomial(x), y.copy(), polynomial(xval), yval.copy())
    lambda_vec, error_train, error_val = map(np.ravel, curves)
    best = lambda_vec[error_val.argmin()]
    theta = trainLinearReg(polynomial(x), y, best)
    lesson.show("The best lambda", best, 1, "{:g}")
    lesson.show("Its validation error", error_val.min(), 2.4827, "{:.4f}")
    lesson.show(
        "Its test error", linearRegCostFunction(polynomial(xtest), ytest, theta, 0.0)[0], 2.9599, "{:.4f}"
    )

    with lesson.figure("ex5-validation-curve"):
        names = [f"{each:g}" for each in lambda_vec]
        plt.semilogy(names, error_train, "o-", label="Training")
        plt.semilogy(names, error_val, "o-", label="Validation")
        plt.plot(f"{best:g}", error_val.min(), "k*", markersize=16, label="Best")
        plt.gca().set(
            xlabel=r"$\lambda$", ylabel="Error", title="High variance on the left, high bias on the right"
        )
        plt.gca().yaxis.set_major_formatter("{x:g}")
        plt.legend()
