"""Exercise 7's known mistakes. Every function here is wrong on purpose."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from computeCentroids import computeCentroids
from numpy import ndarray as Array
from pca import pca

from grader import Mistakes, Trial

closest = Mistakes("findClosestCentroids")


def differences(X: Array, centroids: Array) -> Array:
    """With shape (m, K, n)."""
    return X[:, None] - centroids


def squared_distances(X: Array, centroids: Array) -> Array:
    return np.sum(differences(X, centroids) ** 2, axis=2)


@closest.add(
    "absolute-distance",
    "The distance adds up absolute differences. That is not the straight-line distance.",
    "Square each difference, and then add them up.",
)
def city_blocks(X: Array, centroids: Array) -> Array:
    return abs(differences(X, centroids)).sum(axis=2).argmin(axis=1)


@closest.add(
    "sum-then-square",
    "The differences are added up before they are squared, so they can cancel.",
    "Square each difference first.",
)
def squares_the_sum(X: Array, centroids: Array) -> Array:
    return abs(differences(X, centroids).sum(axis=2)).argmin(axis=1)


@closest.add("farthest-centroid", "It picks the farthest centroid.", "Look for the least distance.")
def farthest(X: Array, centroids: Array) -> Array:
    return squared_distances(X, centroids).argmax(axis=1)


@closest.add(
    "distance-for-index",
    "It returns the least distances themselves.",
    "Return which centroid has that distance.",
)
def least(X: Array, centroids: Array) -> Array:
    return squared_distances(X, centroids).min(axis=1)


@closest.add(
    "nearest-example",
    "It finds the nearest example to each centroid.",
    "Turn it round: each example needs its nearest centroid, so the result has m entries.",
)
def for_each_centroid(X: Array, centroids: Array) -> Array:
    return squared_distances(X, centroids).argmin(axis=0)


def nearest_within(limit: float, otherwise: int, X: Array, centroids: Array) -> Array:
    squares = squared_distances(X, centroids)
    return np.where(squares.min(axis=1) < limit, squares.argmin(axis=1), otherwise)


closest.add(
    "best-starts-too-small",
    "An example that is far from every centroid is never given one.",
    "Start the best distance at infinity, or at the distance to the first centroid.",
)
for limit, otherwise in product((1, 10, 100, 1000), (0, -1)):  # -1 is the 0 that an Octave idx starts with
    closest.also("best-starts-too-small")(partial(nearest_within, limit, otherwise))


@closest.add(
    "best-not-updated",
    "Each centroid is compared with the first one, not with the best so far.",
    "When you find a nearer centroid, keep its distance as well as its index.",
)
def last_to_beat_the_first(X: Array, centroids: Array) -> list[int]:
    return [np.flatnonzero(row <= row[0])[-1] for row in squared_distances(X, centroids)]


means = Mistakes("computeCentroids")


def wrong_means(centroid: Callable[[Array, Array], Any]) -> Callable[..., Array]:
    """A computeCentroids that gets each centroid from its examples, and all of X, in a wrong way."""
    return lambda X, idx, K: np.array([np.full(X.shape[1], centroid(X[idx == k], X)) for k in range(K)])


def fails_only_on_one_point(trial: Trial) -> bool:
    _, idx, _ = trial.arguments
    if 1 in np.bincount(idx):
        return bool(trial.error) or not np.allclose(trial.got[0], trial.expected[0])
    return not trial.error and np.allclose(trial.got[0], trial.expected[0])


means.add(
    "one-point-cluster",
    {
        "python": "It goes wrong on a cluster with one example. That example is the centroid.",
        "octave": "It goes wrong on a cluster with one example. Given a matrix, mean and sum work "
        "down each column. Given a single row, they work along that row: mean([8 6]) is 7, not [8 6].",
    },
    {
        "python": "Keep a cluster's examples as a matrix, even if it has one row. squeeze makes it flat.",
        "octave": "Name the dimension, as in mean(A, 1) or sum(A, 1).",
    },
    test=fails_only_on_one_point,
)
means.also("one-point-cluster")(wrong_means(lambda own, X: own.squeeze().mean(axis=0)))
means.also("one-point-cluster")(wrong_means(lambda own, X: own.squeeze().sum(axis=0) / len(own)))

means.add(
    "mean-of-all-features",
    "All the features of a cluster are averaged into one number.",
    {
        "python": "With no axis, mean and sum use every number. You need one result for each column.",
        "octave": "You need one mean for each column.",
    },
)
means.also("mean-of-all-features")(wrong_means(lambda own, X: own.mean()))
means.also("mean-of-all-features")(wrong_means(lambda own, X: own.sum() / len(own)))
means.also("mean-of-all-features")(lambda X, idx, K: computeCentroids(X, idx, K).mean(axis=1))

means.add(
    "wrong-count",
    "A cluster's sum is not divided by the number of examples in that cluster.",
    "Each cluster has a count of its own.",
)
means.also("wrong-count")(wrong_means(lambda own, X: own.sum(axis=0)))
means.also("wrong-count")(wrong_means(lambda own, X: own.sum(axis=0) / len(X)))
means.also("wrong-count")(wrong_means(lambda own, X: own.sum(axis=0) / own.size))


starts = Mistakes("kMeansInitCentroids")


def takes_only_rows(trial: Trial) -> bool:
    X, K = trial.arguments
    if trial.error or np.shape(trial.got[0]) != (K, X.shape[1]):
        return False
    return all(row in X.tolist() for row in trial.got[0].tolist())


@starts.add(
    "not-a-fair-choice",
    "The centroids are rows of X, but a row can come twice, or only the first rows can come.",
    "Shuffle all m row numbers and take K of them. Drawing K numbers one by one can repeat a row.",
    test=takes_only_rows,
)
def with_repeats(X: Array, K: int) -> Array:
    return X[np.arange(K) // 2]


components = Mistakes("pca")


def with_variances(change: Callable[[Array, int], Array]) -> Callable[[Array], Any]:
    """A pca whose U is right, and whose S comes from the right S and m in a wrong way."""
    return lambda X: (pca(X)[0], change(pca(X)[1], len(X)))


components.add(
    "covariance-over-m-minus-one",
    "The covariance is divided by m - 1.",
    "Here it is divided by m. The built-in cov uses m - 1 unless it is told otherwise.",
)(with_variances(lambda S, m: S * m / (m - 1)))

components.add(
    "covariance-not-averaged",
    "U is right, but the covariance is not divided by m, the number of examples.",
    "Each entry of the covariance matrix is a mean over the rows of X.",
)
components.also("covariance-not-averaged")(with_variances(lambda S, m: S * m))
components.also("covariance-not-averaged")(with_variances(lambda S, m: S * m / len(S)))


@components.add(
    "svd-of-the-data",
    "This is the svd of X itself, not of its covariance matrix.",
    "Make the n by n covariance matrix first.",
)
def of_the_data(X: Array) -> Any:
    return np.linalg.svd(X)[:2]


components.also("svd-of-the-data")(with_variances(lambda S, m: np.sqrt(S * m)))


@components.add(
    "covariance-of-examples",
    "U is m by m: the product compares examples with each other, not features.",
    "The covariance matrix is n by n. Check which factor is transposed.",
)
def of_the_examples(X: Array) -> Any:
    return np.linalg.svd(X @ X.T / len(X))[:2]


def is_in_another_order(trial: Trial) -> bool:
    U, S = trial.expected
    if trial.error or [np.shape(output) for output in trial.got] != [U.shape, S.shape]:
        return False
    has_each_column = np.allclose(abs(U.T @ trial.got[0]).max(axis=1), 1)
    return bool(has_each_column and np.allclose(np.sort(trial.got[1]), np.sort(S)))


@components.add(
    "components-unsorted",
    "The components are right, but they do not run from the largest variance to the smallest.",
    "svd sorts them that way, and eig does not. If you sort S, move the columns of U with it.",
    test=is_in_another_order,
)
def rising(X: Array) -> Any:
    U, S = pca(X)
    return U[:, ::-1], S[::-1]


components.also("components-unsorted")(lambda X: np.linalg.eig(X.T @ X / len(X))[::-1])


def has_them_in_rows(trial: Trial) -> bool:
    U = trial.expected[0]
    if trial.error or not trial.got or np.shape(trial.got[0]) != U.shape:
        return False
    return bool(np.allclose(abs(trial.got[0] @ U), np.eye(len(U))))


@components.add(
    "components-in-rows",
    "The components are in the rows of U. They belong in its columns.",
    {"python": "The third result of np.linalg.svd is transposed. Use the first.", "octave": "Transpose U."},
    test=has_them_in_rows,
)
def in_rows(X: Array) -> Any:
    U, S = pca(X)
    return U.T, S


projection, recovery = Mistakes("projectData"), Mistakes("recoverData")

for words in [
    ("rows-of-u", "It uses the first K rows of U.", "The components are the columns of U."),
    ("last-components", "It uses the last K columns of U.", "The first ones keep the most variance."),
]:
    projection.add(*words)
    recovery.add(*words)
projection.also("rows-of-u")(lambda X, U, K: X @ U[:K].T)
recovery.also("rows-of-u")(lambda Z, U, K: Z @ U[:K])
projection.also("last-components")(lambda X, U, K: X @ U[:, -K:])
recovery.also("last-components")(lambda Z, U, K: Z @ U[:, -K:].T)

projection.add(
    "only-column-k", "It projects on one column of U alone.", "Use every column from the first to the K-th."
)
projection.also("only-column-k")(lambda X, U, K: X @ U[:, K - 1])
projection.also("only-column-k")(lambda X, U, K: X @ U[:, K])

projection.add("all-components", "It keeps all n components, so nothing gets smaller.", "Keep only K.")
projection.also("all-components")(lambda X, U, K: X @ U)
