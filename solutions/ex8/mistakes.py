"""Exercise 8's known mistakes. Every function here is wrong on purpose."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array
from selectThreshold import selectThreshold

from grader import Mistakes, Trial

gaussian = Mistakes("estimateGaussian")


def with_variance(sigma2: Callable[[Array], Any]) -> Callable[[Array], Any]:
    return lambda X: (X.mean(axis=0), sigma2(X))


gaussian.add(
    "variance-over-m-minus-one",
    "The variance is divided by m - 1.",
    {
        "python": "Here it is divided by m, which is ddof=0.",
        "octave": "Here it is divided by m. var and std use m - 1 unless their second argument is 1.",
    },
)(with_variance(lambda X: X.var(axis=0, ddof=1)))

gaussian.add("deviation-for-variance", "sigma2 is the standard deviation.", "The variance is its square.")
gaussian.also("deviation-for-variance")(with_variance(lambda X: X.std(axis=0)))
gaussian.also("deviation-for-variance")(with_variance(lambda X: X.std(axis=0, ddof=1)))

gaussian.add("missing-mean", "sigma2 is a sum of squares, not their mean.", "Divide by m.")(
    with_variance(lambda X: X.var(axis=0) * len(X))
)

gaussian.add("mean-not-subtracted", "The values are squared as they are.", "Subtract mu first.")(
    with_variance(lambda X: np.mean(X**2, axis=0))
)


@gaussian.add(
    "all-features-together",
    "One mean or variance is taken over the whole of X.",
    "Each column is a feature, and needs its own.",
)
def pooled(X: Array) -> Any:
    return X.mean(), X.var()


gaussian.also("all-features-together")(with_variance(np.var))


threshold = Mistakes("selectThreshold")


class Counts(NamedTuple):
    """True and false positives and negatives, for each threshold."""

    tp: Array
    fp: Array
    fn: Array
    tn: Array

    @property
    def precision(self) -> Array:
        return self.tp / (self.tp + self.fp)

    @property
    def recall(self) -> Array:
        return self.tp / (self.tp + self.fn)

    @property
    def F1(self) -> Array:
        return 2 * self.precision * self.recall / (self.precision + self.recall)


def wrong_score(score: Callable[[Counts], Array], flags: np.ufunc = np.less) -> Callable[[Array, Array], Any]:
    """A search for the best of a wrong score. Its epsilon is left open, since grids differ."""

    def select(yval: Array, pval: Array) -> Any:
        flagged, anomalous = flags(pval, pval[:, None]), yval == 1
        pairs = [(flagged, anomalous), (flagged, ~anomalous), (~flagged, anomalous), (~flagged, ~anomalous)]
        return ..., np.nanmax(score(Counts(*(np.sum(a & b, axis=1) for a, b in pairs))))

    return select


threshold.add(
    "flags-high-density",
    "It flags the examples whose density is above epsilon.",
    "An anomaly is an unlikely example, so its density is low.",
)
threshold.also("flags-high-density")(wrong_score(lambda c: c.F1, flags=np.greater))
threshold.also("flags-high-density")(wrong_score(lambda c: c.F1, flags=np.greater_equal))

threshold.add(
    "false-negatives-miscounted",
    "The false negatives are counted wrongly.",
    "A false negative is an anomaly (yval is 1) that is not flagged.",
)
threshold.also("false-negatives-miscounted")(wrong_score(lambda c: c._replace(fn=c.tn).F1))
threshold.also("false-negatives-miscounted")(wrong_score(lambda c: c._replace(fn=c.fn + c.tn).F1))

threshold.add(
    "false-positives-miscounted",
    "The false positives are counted wrongly.",
    "A false positive is a normal example (yval is 0) that is flagged.",
)
threshold.also("false-positives-miscounted")(wrong_score(lambda c: c._replace(fp=c.tn).F1))

threshold.add(
    "true-positives-counted-twice",
    "The count of false positives, or of false negatives, includes the true positives.",
    "Each count needs two conditions: one on the flag and one on yval.",
)(wrong_score(lambda c: c._replace(fp=c.fp + c.tp).F1))

threshold.add(
    "precision-or-recall-alone",
    "The score is only the precision, or only the recall. One of them alone can always reach 1.",
    "F1 needs both. Check that the two have different denominators.",
)(wrong_score(lambda c: c.precision))

threshold.add(
    "true-positives-miscounted",
    "Every right answer counts as a true positive, even a normal example that is not flagged.",
    "A true positive is an anomaly (yval is 1) that is flagged.",
)(wrong_score(lambda c: c._replace(tp=c.tp + c.tn).F1))

threshold.add(
    "accuracy-for-f1",
    "The score is the accuracy. With few anomalies, flagging nothing would score well on that.",
    "Work out precision and recall, and then F1.",
)(wrong_score(lambda c: (c.tp + c.tn) / (c.tp + c.tn + c.fp + c.fn)))

threshold.add(
    "f1-formula",
    "Precision and recall are right, but F1 is not made from them as the formula says.",
    "It is twice their product, divided by their sum. The sum needs brackets.",
)
threshold.also("f1-formula")(wrong_score(lambda c: c.F1 / 2))
threshold.also("f1-formula")(wrong_score(lambda c: (c.precision + c.recall) / 2))
threshold.also("f1-formula")(wrong_score(lambda c: 2 * c.precision * c.recall / c.precision + c.recall))


@threshold.add(
    "column-against-row",
    "Every flag is compared with every label, not only with its own.",
    "The flags and yval must have the same shape. A column and a row together make an m by m table.",
)
def broadcast(yval: Array, pval: Array) -> Any:
    precision, recall = yval.mean(), 1 - 1 / len(yval)  # at best, with all but one flagged
    return ..., 2 * precision * recall / (precision + recall)


@threshold.add(
    "undefined-f1",
    "F1 is NaN. The first epsilon flags nothing, so its precision is 0 / 0.",
    "Count F1 as 0 when no anomaly is flagged.",
)
def not_a_number(yval: Array, pval: Array) -> Any:
    return ..., np.nan


@threshold.add(
    "threshold-included",
    "F1 is right, but epsilon is the density of the last example that should be flagged.",
    "An example is flagged only if its density is strictly below epsilon.",
)
def at_or_below(yval: Array, pval: Array) -> Any:
    epsilon, F1 = selectThreshold(yval, pval)
    return pval[pval < epsilon].max(), F1


def ends_at_the_last_epsilon(trial: Trial) -> bool:
    if [np.size(output) for output in trial.got] != [1, 1]:
        return False
    return bool(trial.got[0] > 0.99 * trial.arguments[1].max())


@threshold.add(
    "last-epsilon",
    "This is the last epsilon that was tried, not the best one.",
    "When a score beats the best so far, keep both it and its epsilon. Return those two.",
    test=ends_at_the_last_epsilon,
)
def last(yval: Array, pval: Array) -> Any:
    return pval.max(), selectThreshold(yval, pval)[1]


class Model:
    """The right pieces of cofiCostFunc, from which each wrong version is put together."""

    def __init__(
        self, params: Array, Y: Array, R: Array, users: int, movies: int, features: int, lambda_: float
    ) -> None:
        self.X, self.Theta = np.split(params.reshape(movies + users, features), [movies])
        self.Y, self.R, self.lambda_ = Y, R, lambda_
        self.all_errors = self.X @ self.Theta.T - Y
        self.errors = self.all_errors * R
        self.fit = np.sum(self.errors**2) / 2
        self.penalty = lambda_ * params @ params / 2
        self.slopes = self.slopes_of(self.errors)
        self.shrinkage = lambda_ * params

    def slopes_of(self, errors: Array) -> Array:
        return np.append(errors @ self.Theta, errors.T @ self.X)

    def gradients(self) -> list[Array]:
        return np.split((self.slopes + self.shrinkage).reshape(-1, self.X.shape[1]), [len(self.X)])


def wrong_cost(J: Callable[[Model], Any]) -> Callable[..., Any]:
    return lambda *arguments: (J(Model(*arguments)), ...)


def wrong_gradient(grad: Callable[[Model], Array]) -> Callable[..., Any]:
    return lambda *arguments: (..., grad(Model(*arguments)))


cost = Mistakes("cofiCostFunc.cost", "cofiCostFunc.regularizedCost")
gradient = Mistakes("cofiCostFunc.gradient", "cofiCostFunc.regularizedGradient")

for words in [
    (
        "unrated-included",
        "A movie that a user has not rated counts as if it had the rating 0.",
        "Only the errors where R is 1 count.",
    ),
    (
        "y-for-r",
        "Y is used to tell which ratings exist. But once ratings are normalised, one can be 0 or less.",
        "Only R says which ratings exist.",
    ),
    ("divided-by-m", "The errors are averaged.", "This cost is a sum. Nothing is divided by m."),
]:
    cost.add(*words)
    gradient.add(*words)
cost.also("unrated-included")(wrong_cost(lambda m: np.sum(m.all_errors**2) / 2 + m.penalty))
gradient.also("unrated-included")(wrong_gradient(lambda m: m.slopes_of(m.all_errors) + m.shrinkage))
cost.also("y-for-r")(wrong_cost(lambda m: np.sum(m.errors[m.Y > 0] ** 2) / 2 + m.penalty))
cost.also("y-for-r")(wrong_cost(lambda m: np.sum(m.errors[m.Y != 0] ** 2) / 2 + m.penalty))
gradient.also("y-for-r")(wrong_gradient(lambda m: m.slopes_of(m.errors * (m.Y > 0)) + m.shrinkage))
gradient.also("y-for-r")(wrong_gradient(lambda m: m.slopes_of(m.errors * (m.Y != 0)) + m.shrinkage))

cost.add("missing-half", "The sum of squared errors is not halved.", "Check the formula for J.")(
    wrong_cost(lambda m: 2 * m.fit + m.penalty)
)

cost.add(
    "sum-then-square",
    "The errors are added up before they are squared, so they can cancel.",
    "Square each error first.",
)(wrong_cost(lambda m: m.errors.sum() ** 2 / 2 + m.penalty))

gradient.add(
    "gradient-missing", "grad is still all zeros.", "Set X_grad and Theta_grad, once the cost is right."
)(wrong_gradient(lambda m: np.zeros_like(m.slopes)))

gradient.add("gradient-sign", "The errors have the wrong sign.", "An error is prediction - rating.")(
    wrong_gradient(lambda m: m.shrinkage - m.slopes)
)


def from_octave(m: Model, *matrices: Array) -> Array:
    """What the grader reads when Octave work returns these matrices, unrolled by column."""
    pieces = np.split(np.concatenate([matrix.ravel("F") for matrix in matrices]), [m.X.size])
    return np.concatenate([piece.reshape(m.X.shape[1], -1).T for piece in pieces]).ravel()


gradient.add(
    "gradients-swapped", "Theta's gradient comes first in grad.", "grad has the same order as params."
)(wrong_gradient(lambda m: np.append(*reversed(m.gradients()))))
gradient.also("gradients-swapped")(wrong_gradient(lambda m: from_octave(m, *reversed(m.gradients()))))

gradient.add(
    "unrolling-mixed",
    "The gradients are right, but they are not unrolled in the same order as params.",
    {
        "python": "Go row by row, as ravel does. Do not transpose them or use order='F'.",
        "octave": "Go column by column, as (:) does. Each gradient must have the size of its matrix.",
    },
)(wrong_gradient(lambda m: np.concatenate([matrix.ravel("F") for matrix in m.gradients()])))
gradient.also("unrolling-mixed")(wrong_gradient(lambda m: np.append(m.gradients()[0], m.gradients()[1].T)))
gradient.also("unrolling-mixed")(
    wrong_gradient(lambda m: from_octave(m, m.gradients()[0], m.gradients()[1].T))
)


penalised_cost = Mistakes("cofiCostFunc.regularizedCost")
penalised_gradient = Mistakes("cofiCostFunc.regularizedGradient")

for words in [
    (
        "penalty-missing",
        "The penalty is missing, for X or Theta or both.",
        "Both are penalised.",
    ),
    (
        "first-column-spared",
        "The first column escapes the penalty.",
        "There is no intercept in this model, so every parameter is penalised.",
    ),
    (
        "penalty-factor",
        "The penalty is off by a factor of two.",
        "Only J's penalty is halved.",
    ),
    ("penalty-averaged", "The penalty is divided by a count.", "Nothing is divided by m here."),
]:
    penalised_cost.add(*words)
    penalised_gradient.add(*words)


def add_penalties(name: str, weights: Callable[[Model], tuple[Any, Any]]) -> None:
    """Add the cost and the gradient in which X and Theta are penalised with these weights."""

    def weighted(m: Model) -> Array:
        of_X, of_Theta = weights(m)
        return np.append(of_X * m.X, of_Theta * m.Theta)

    penalised_cost.also(name)(wrong_cost(lambda m: m.fit + weighted(m) @ m.shrinkage / 2))
    penalised_gradient.also(name)(wrong_gradient(lambda m: m.slopes + m.lambda_ * weighted(m)))


def all_but_first(m: Model) -> Array:
    return np.arange(m.X.shape[1]) > 0


add_penalties("penalty-missing", lambda m: (0, 0))
add_penalties("penalty-missing", lambda m: (1, 0))
add_penalties("penalty-missing", lambda m: (0, 1))
add_penalties("first-column-spared", lambda m: (all_but_first(m), all_but_first(m)))
add_penalties("first-column-spared", lambda m: (1, all_but_first(m)))
add_penalties("penalty-factor", lambda m: (2, 2))
add_penalties("penalty-factor", lambda m: (0.5, 0.5))


penalised_cost.add(
    "penalty-sum-then-square",
    "The parameters are added up before they are squared.",
    "Square each one first.",
)(wrong_cost(lambda m: m.fit + m.lambda_ * (m.X.sum() ** 2 + m.Theta.sum() ** 2) / 2))


def add_averages(count: Callable[[Model], int]) -> None:
    """Add the forms that divide by what a student may take for m."""
    cost.also("divided-by-m")(wrong_cost(lambda m: (m.fit + m.penalty) / count(m)))
    gradient.also("divided-by-m")(wrong_gradient(lambda m: (m.slopes + m.shrinkage) / count(m)))
    add_penalties("penalty-averaged", lambda m: (1 / count(m), 1 / count(m)))


add_averages(lambda m: len(m.X))
add_averages(lambda m: len(m.Theta))
add_averages(lambda m: m.R.sum())
