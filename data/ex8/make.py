"""Make exercise 8's data. It is synthetic: the servers, the users and the movies are all invented.

Run `python make.py [FOLDER]`. RandomState is used because its numbers never change between NumPy versions.
"""

import sys
from itertools import product
from pathlib import Path

import numpy as np
from scipy.io import savemat

folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
rng = np.random.RandomState(8)


def save(name: str, **variables: np.ndarray) -> None:
    savemat(folder / name, variables, do_compression=True, oned_as="column")


def servers(
    mean: np.ndarray, spread: np.ndarray, count: int, faulty: int, reach: tuple[float, float]
) -> tuple[np.ndarray, np.ndarray]:
    """Measurements and labels. A faulty server lies further from the mean, by `reach` deviations."""
    deviations = rng.normal(size=(count, len(mean)))
    y = rng.permutation(count) < faulty
    deviations[y] *= rng.uniform(*reach, (faulty, 1)) / np.linalg.norm(deviations[y], axis=1, keepdims=True)
    return (mean + spread * deviations).round(4), y.astype(float)


mean, spread = np.array([14, 15]), np.array([1.2, 1.1])
X, _ = servers(mean, spread, 300, 6, (4.5, 9))
Xval, yval = servers(mean, spread, 300, 10, (2, 9))
save("ex8data1.mat", X=X, Xval=Xval, yval=yval)

mean, spread = rng.uniform(10, 40, 11), rng.uniform(2, 6, 11)
X, _ = servers(mean, spread, 1000, 30, (5, 8))
Xval, yval = servers(mean, spread, 100, 12, (4, 8))
save("ex8data2.mat", X=X, Xval=Xval, yval=yval)

# 300 movies of five kinds, which take turns. A title shows its kind, so a recommendation can be checked.
KINDS = [
    ["Starship", "Robots", "Orbit", "Aliens"],
    ["Wedding", "Love Letters", "First Kiss", "Sweethearts"],
    ["Ghosts", "Curse", "Vampires", "Haunting"],
    ["Detective", "Alibi", "Robbery", "Missing Clue"],
    ["Cowboys", "Sheriff", "Outlaws", "Stagecoach"],
]
PLACES = [
    f"{first}{second}"
    for first, second in product(["Zel", "Quor", "Vim", "Ostra", "Brum"], ["mouth", "wick", "dale"])
]
titles = [f"The {kind[noun]} of {place}" for place, noun, kind in product(PLACES, range(4), KINDS)]
years = rng.randint(1970, 2000, len(titles))
lines = [f"{n + 1} {title} ({years[n]})\n" for n, title in enumerate(titles)]
(folder / "movie_ids.txt").write_text("".join(lines), "latin-1", newline="\n")

# A rating is the movie's quality, plus the user's taste for its kind, plus noise.
movies, users = len(titles), 400
kinds = np.eye(5)[np.arange(movies) % 5] + rng.normal(0, 0.15, (movies, 5))
quality, tastes = rng.normal(3.2, 0.35, movies), rng.normal(0, 1, (users, 5))
ratings = quality[:, None] + kinds @ tastes.T + rng.normal(0, 0.4, (movies, users))
R = rng.uniform(0, 1, (movies, users)) < np.outer(rng.uniform(0.3, 0.7, movies), rng.uniform(0.2, 0.9, users))
R[:5, :4] = rng.uniform(0, 1, (5, 4)) < 0.6  # the corner on which the walk-through tries the cost
Y = np.where(R, np.clip(ratings.round(), 1, 5), 0)
save("ex8_movies.mat", Y=Y.astype(np.uint8), R=R.astype(np.uint8))
save(
    "ex8_movieParams.mat",
    X=np.column_stack([quality, kinds]).round(2),
    Theta=np.column_stack([np.ones(users), tastes]).round(2),
)
