"""Exercise 5's known mistakes. Every function here is wrong on purpose."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from linearRegCostFunction import linearRegCostFunction
from numpy import ndarray as Array
from trainLinearReg import trainLinearReg

from grader import Mistakes, Trial

both = Mistakes("linearRegCostFunction")


def wrong_cost(
    errors_by: Callable[[int], float] = lambda m: m,
    penalty_by: Callable[[int], float] = lambda m: m,
    first: int = 1,
) -> Callable[..., Any]:
    """A cost that divides its two terms by these functions of m, and starts its penalty at `first`."""

    def cost_function(X: Array, y: Array, theta: Array, lambda_: float) -> Any:
        errors, penalised = X @ theta - y, np.where(np.arange(len(theta)) >= first, theta, 0)
        share, weight = 1 / errors_by(len(y)), lambda_ / penalty_by(len(y))
        J = (share * errors @ errors + weight * penalised @ penalised) / 2
        return J, share * X.T @ errors + weight * penalised

    return cost_function


both.add("regularised-intercept", "The intercept is penalised too.", "Leave out the first entry of theta.")(
    wrong_cost(first=0)
)
both.add(
    "penalty-skips-two",
    "The second parameter has no penalty either.",
    {"python": "Octave's theta(2:end) is theta[1:] in Python.", "octave": "Leave out only theta(1)."},
)(wrong_cost(first=2))
both.add(
    "penalty-missing",
    "lambda has no effect on this result: its penalty is missing.",
    "The penalty changes both J and the gradient.",
)(wrong_cost(penalty_by=lambda m: np.inf))

both.add(
    "penalty-factor",
    "The penalty is multiplied by the wrong factor.",
    "It is lambda / (2m) in J, and lambda / m in the gradient. Check the brackets.",
)
for divisor in (lambda m: 2 * m, lambda m: m / 2, lambda m: 1, lambda m: 1 / m, lambda m: m**2):
    both.also("penalty-factor")(wrong_cost(penalty_by=divisor))

both.add("missing-mean", "The errors are added up, but not averaged.", "Divide their sum by m too.")(
    wrong_cost(errors_by=lambda m: 1)
)
both.also("missing-mean")(wrong_cost(lambda m: 1, lambda m: 1))

gradient = Mistakes("linearRegCostFunction.gradient")


@gradient.add(
    "sum-over-one-row",
    "With a single example, the gradient is summed across the features.",
    {
        "python": "Sum down the rows, with axis=0, even when there is only one.",
        "octave": "Given one row, sum(A) adds along that row. Name the dimension: sum(A, 1).",
    },
)
def sums_like_octave(X: Array, y: Array, theta: Array, lambda_: float) -> Any:
    J, grad = linearRegCostFunction(X, y, theta, lambda_)
    plain = linearRegCostFunction(X, y, theta, 0)[1]
    return J, grad - plain + plain.sum() if len(y) == 1 else grad


def only_one_row_fails(trial: Trial) -> bool:
    if len(trial.arguments[1]) == 1:
        return True
    pairs = zip(trial.got, trial.expected, strict=False)
    return not trial.error and all(right is None or np.allclose(got, right) for got, right in pairs)


@both.add(
    "fails-on-one-row",
    "It is right for several examples, but not for one. A learning curve starts with one.",
    {
        "python": "Take m from len(y), and do not squeeze X: one row must still have two axes.",
        "octave": "Given one row, sum(A) adds along that row, and length(A) counts its columns. "
        "Name the dimension: sum(A, 1), size(A, 1).",
    },
    test=only_one_row_fails,
)
def counts_the_longer_side(X: Array, y: Array, theta: Array, lambda_: float) -> Any:
    return wrong_cost(lambda m: max(X.shape), lambda m: max(X.shape))(X, y, theta, lambda_)


class Fit(NamedTuple):
    """One point of a curve: a theta that was trained on the first `size` rows."""

    X: Array
    y: Array
    Xval: Array
    yval: Array
    size: int
    lambda_: float
    theta: Array

    def train(self, rows: int | None = None, lambda_: float = 0) -> float:
        rows = rows or self.size
        return linearRegCostFunction(self.X[:rows], self.y[:rows], self.theta, lambda_)[0]

    def val(self, rows: int | None = None, lambda_: float = 0) -> float:
        return linearRegCostFunction(self.Xval[:rows], self.yval[:rows], self.theta, lambda_)[0]


Errors = Callable[[Fit], tuple[float, float]]
LAMBDAS = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]


def wrong_curve(errors: Errors) -> Callable[..., Any]:
    """learningCurve, or without a lambda validationCurve, measuring its two errors in this way."""

    def curve(X: Array, y: Array, Xval: Array, yval: Array, lambda_: float | None = None) -> Any:
        if lambda_ is None:
            points = [(len(y), each) for each in LAMBDAS]
        else:
            points = [(size, lambda_) for size in range(1, len(y) + 1)]
        fits = [Fit(X, y, Xval, yval, n, each, trainLinearReg(X[:n], y[:n], each)) for n, each in points]
        error_train, error_val = np.transpose([errors(fit) for fit in fits])
        return (np.array(LAMBDAS), error_train, error_val) if lambda_ is None else (error_train, error_val)

    return curve


curves = Mistakes("learningCurve", "validationCurve")


@curves.add(
    "penalty-in-errors",
    "The reported errors include the penalty.",
    "The penalty is only for training. Measure with lambda = 0.",
)
@wrong_curve
def penalised(fit: Fit) -> tuple[float, float]:
    return fit.train(lambda_=fit.lambda_), fit.val(lambda_=fit.lambda_)


curves.also("penalty-in-errors")(wrong_curve(lambda fit: (fit.train(lambda_=fit.lambda_), fit.val())))
curves.also("penalty-in-errors")(wrong_curve(lambda fit: (fit.train(), fit.val(lambda_=fit.lambda_))))


@curves.add(
    "validation-wrong-count",
    "The validation error is divided by the size of the training set.",
    "Xval has its own number of rows.",
)
@wrong_curve
def by_training_size(fit: Fit) -> tuple[float, float]:
    return fit.train(), fit.val() * len(fit.yval) / len(fit.y)


@curves.add(
    "trained-on-validation",
    "The validation error comes from a theta that was trained on the validation set.",
    "Train once, on the training rows, and measure that theta on both sets.",
)
@wrong_curve
def trained_twice(fit: Fit) -> tuple[float, float]:
    return fit.train(), fit._replace(theta=trainLinearReg(fit.Xval, fit.yval, fit.lambda_)).val()


def trained_at(fixed: float) -> Callable[..., Any]:
    def errors(fit: Fit) -> tuple[float, float]:
        other = fit._replace(theta=trainLinearReg(fit.X[: fit.size], fit.y[: fit.size], fixed))
        return other.train(), other.val()

    return wrong_curve(errors)


curves.add(
    "lambda-not-passed",
    "theta is trained with no penalty, or with a fixed one.",
    "Train with lambda. Only the measuring uses 0.",
)(trained_at(0))
curves.also("lambda-not-passed")(trained_at(1))

learning = Mistakes("learningCurve")

learning.add(
    "validation-by-subset-size",
    "The validation error is divided by the number of rows that were trained on.",
    "Xval has its own number of rows.",
)(wrong_curve(lambda fit: (fit.train(), fit.val() * len(fit.yval) / fit.size)))

learning.add(
    "training-error-on-all-rows",
    "The training error is measured on all of X.",
    "Measure it only on the rows that this theta was trained on.",
)(wrong_curve(lambda fit: (fit.train(len(fit.y)), fit.val())))

learning.add(
    "training-wrong-count",
    "The training error is divided by m, not by the number of rows that were trained on.",
    "It is a mean over those rows alone.",
)(wrong_curve(lambda fit: (fit.train() * fit.size / len(fit.y), fit.val())))

learning.add(
    "validation-on-subset",
    "The validation error is measured on only the first i rows of Xval.",
    "Use all of Xval every time, so that the points can be compared.",
)(wrong_curve(lambda fit: (fit.train(), fit.val(fit.size))))


@learning.add(
    "trained-on-all-rows",
    "theta is trained on all of X every time.",
    "Train a new theta on just the first i rows.",
)
@wrong_curve
def one_theta(fit: Fit) -> tuple[float, float]:
    whole = fit._replace(theta=trainLinearReg(fit.X, fit.y, fit.lambda_))
    return whole.train(), whole.val()


def is_one_row_behind(trial: Trial) -> bool:
    got, expected = trial.got[1], trial.expected[1]
    return bool(abs(got[1:] - expected[:-1]).max() <= 0.01 * expected.max())


@learning.add(
    "one-row-short",
    "Each point is trained on one row too few.",
    "The first point uses one row, and the last uses all m.",
    test=is_one_row_behind,
)
def from_no_rows(*arguments: Any) -> Any:
    errors = wrong_curve(lambda fit: (fit.train(), fit.val()))(*arguments)
    return tuple(np.append(0, curve[:-1]) for curve in errors)


powers = Mistakes("polyFeatures")


@powers.add(
    "powers-from-zero", "The powers start at 0, so the first column is all ones.", "They go from 1 to p."
)
def from_zero(X: Array, p: int) -> Array:
    return X[:, None] ** np.arange(p)


powers.also("powers-from-zero")(lambda X, p: from_zero(X, p + 1))


@powers.add(
    "last-power-missing", "The power p is missing.", "There are p columns, and the last is X to the p."
)
def last_left_at_zero(X: Array, p: int) -> Array:
    return np.column_stack([X[:, None] ** np.arange(1, p), np.zeros(len(X))])


powers.also("last-power-missing")(lambda X, p: X[:, None] ** np.arange(1, p))


@powers.add("same-power", "Every column has the power p.", "Use the column's own number as its power.")
def always_p(X: Array, p: int) -> Array:
    return X[:, None] ** np.full(p, p)
