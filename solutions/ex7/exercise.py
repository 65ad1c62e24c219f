"""Exercise 7: its parts, points, inputs and hints. The known mistakes are in mistakes.py."""

import math
from collections.abc import Iterator

import numpy as np

from grader import Close, Diagonal, Exercise, Indices, OneBased, Part, Satisfies, UpToSign

SIZES = [(7, 3, 2), (14, 2, 5), (40, 6, 4)]  # m, n and K
POINTS = [[1, 2], [8, 6], [3, 4], [0, 9], [2, 5]]
U = [[0.6, 0, 0.8], [0.8, 0, -0.6], [0, 1, 0]]


def points_and_centroids(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for m, n, K in SIZES:
        # Some points are the centroids themselves. In 4096ths, any formula gives them a distance of just 0.
        centroids = rng.integers(-12_000, 12_000, (K, n)) / 4096
        yield rng.permutation([*centroids, *rng.uniform(-3, 3, (m - K, n))]), centroids
    # Points about 20, and then 700, from their centroids. A search that starts from a small best distance
    # misses them. A million, which many answers start from, is enough for any colour in a picture.
    for scale in (1, 35):
        centroids = rng.permutation(60 * np.eye(3, 4)) + rng.uniform(-1, 1, (3, 4))
        X = np.tile(centroids, (2, 1)) + rng.choice([-10, 10], (6, 4)) + rng.uniform(-1, 1, (6, 4))
        yield scale * X, scale * centroids


def clusters(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    """Every cluster has two examples or more. Only the worked example has a cluster of one."""
    for m, n, K in SIZES:
        idx = rng.permutation([*range(K), *range(K), *rng.integers(0, K, m - 2 * K)])
        yield rng.uniform(-5, 9, (m, n)), idx, K


def choices(rng: np.random.Generator) -> list[tuple[np.ndarray, int]]:
    """Choosing 38 of 40 rows shows up any method that can pick a row twice."""
    return [(rng.uniform(-5, 9, (m, n)), K) for m, n, K in ((40, 2, 38), (200, 3, 10))]


def are_random_rows(centroids: np.ndarray, X: np.ndarray, K: int) -> bool:
    if np.shape(centroids) != (K, X.shape[1]):
        return False
    chosen = set(np.nonzero(np.isclose(centroids[:, None], X).all(axis=2))[1])
    is_no_choice = chosen == set(range(K)) and math.comb(len(X), K) > 1e12  # too unlikely to be chance
    return len(chosen) == K and not is_no_choice


def orthonormal(matrix: np.ndarray) -> np.ndarray:
    return np.linalg.qr(matrix)[0]


def centred_data(rng: np.random.Generator) -> Iterator[tuple[np.ndarray]]:
    """The variances along the components are far apart, so each component is unique but for its sign."""
    for m, n in ((6, 3), (15, 4), (50, 6)):
        noise = rng.normal(size=(m, n))
        deviations = rng.uniform(2, 5) * 0.6 ** np.arange(n)
        uncorrelated = orthonormal(noise - noise.mean(axis=0)) * np.sqrt(m) * deviations
        yield (uncorrelated @ orthonormal(rng.normal(size=(n, n))),)


def projections(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    for m, n, K in ((5, 2, 1), (7, 4, 3), (20, 9, 5)):
        yield rng.normal(size=(m, n)), orthonormal(rng.normal(size=(n, n))), K


exercise = Exercise(
    "K-means and principal components",
    walkthroughs=["ex7.py", "ex7_pca.py"],
    parts=[
        Part(
            "findClosestCentroids",
            returns={"idx": Indices()},
            points=30,
            example=([[0, 0], [6, 1], [1, 9], [7, -1]], [[5, 0], [3, 3], [0, 8]]),
            cases=points_and_centroids,
            hints=[
                "For one example, work out its squared distance to each of the K centroids.",
                "You need the position of the least distance, not the distance itself.",
                {
                    "python": "np.argmin gives that position. With an axis, it does so for many examples.",
                    "octave": "The second output of min gives that position.",
                },
            ],
        ),
        Part(
            "computeCentroids",
            returns=["centroids"],
            points=30,
            example=(POINTS, np.array([0, 2, 0, 1, 1]), 3),
            cases=clusters,
            conventions={"idx": OneBased()},
            hints=[
                "Loop over the clusters. The comparison idx == k picks the rows of cluster k.",
                "Average those rows column by column, even when there is only one row.",
            ],
        ),
        Part(
            "kMeansInitCentroids",
            returns={
                "centroids": Satisfies(
                    are_random_rows, "its rows are K different rows of X, chosen at random", public=True
                )
            },
            example=(POINTS, 3),
            cases=choices,
            random=True,
            hints=["Put all m row numbers in a random order, and take the first K."],
        ),
        Part(
            "pca",
            returns={"U": UpToSign(), "S": Close()},
            points=20,
            example=([[6, 8], [-6, -8], [4, -3], [-4, 3]],),
            cases=centred_data,
            conventions={"S": Diagonal()},
            hints=[
                "First make the covariance matrix. It is n by n, and takes one matrix product.",
                "The svd of that matrix has three results. You need two of them.",
            ],
        ),
        Part(
            "projectData",
            returns=["Z"],
            points=10,
            example=([[3, 4, 2], [5, 0, 1], [0, 5, -1], [5, 5, 0]], U, 2),
            cases=projections,
            hints=[
                "Keep all rows of U, but only its first K columns.",
                "One matrix product turns m by n into m by K.",
            ],
        ),
        Part(
            "recoverData",
            returns=["X_rec"],
            points=10,
            example=([[5, 2], [3, 1], [4, -1], [7, 0]], U, 2),
            cases=lambda rng: [(X[:, :K], U, K) for X, U, K in projections(rng)],
            hints=[
                "Use the same K columns of U as projectData does.",
                "One matrix product turns m by K into m by n. Check which way round it needs those columns.",
            ],
        ),
    ],
)
