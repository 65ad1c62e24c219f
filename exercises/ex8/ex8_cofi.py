"""Recommend movies to a new user, using your cost function.

Run it with `python ex8_cofi.py`, or with `grade run ex8`.
"""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from checkCostFunction import checkCostFunction
from cofiCostFunc import cofiCostFunc
from loadMovieList import loadMovieList
from normalizeRatings import normalizeRatings
from scipy.optimize import minimize

from grader.lesson import Lesson

# Put your own taste here. Each key is a movie's number in movie_ids.txt, and each value is from 1 to 5.
MY_RATINGS = {1: 5, 6: 5, 31: 4, 56: 5, 2: 1, 27: 2, 3: 3, 48: 2, 4: 3, 39: 3, 5: 1, 50: 2}
FEATURES, LAMBDA, STEPS = 10, 10.0, 100

lesson = Lesson(__file__)
Y, R = lesson.matrices("ex8_movies.mat", Y=("movies", "users"), R=("movies", "users"))
X, Theta = lesson.matrices("ex8_movieParams.mat", X=(len(Y), "n"), Theta=(Y.shape[1], "n"))
titles = loadMovieList(lesson.file("movie_ids.txt"))
if not set(np.unique(R)) <= {0, 1}:
    lesson.refuse("ex8_movies.mat", "R must hold only 0 and 1. Check that it is not swapped with Y.")
if len(titles) != len(Y):
    lesson.refuse("movie_ids.txt", f"it has {len(titles)} titles for {len(Y)} movies. Give each one a line.")
if not all(1 <= number <= len(titles) for number in MY_RATINGS):
    lesson.refuse("movie_ids.txt", "MY_RATINGS names a movie that is not here. Change it in ex8_cofi.py.")


def cost_function(Y: np.ndarray, R: np.ndarray, features: int, lambda_: float) -> Callable:
    """Your function, with params as its only argument."""
    movies, users = Y.shape
    R = R.astype(int)

    def cost_and_gradient(params: np.ndarray) -> tuple[float, np.ndarray]:
        J, grad = cofiCostFunc(params.copy(), Y, R, users, movies, features, lambda_)
        return np.asarray(J).item(), np.ravel(grad)

    return cost_and_gradient


with lesson.step("The ratings"), lesson.figure("ex8-ratings"):
    _, Ymean = normalizeRatings(Y, R)
    lesson.show("The first movie's mean rating", Ymean[0], expect=3.375)
    lesson.show("Share of ratings that are known", 100 * R.mean(), expect=27.1, form="{:.1f}%")
    corner = np.where(R == 1, Y, np.nan)[:50, :80]
    plt.imshow(corner, plt.colormaps["viridis"].resampled(5), vmin=0.5, vmax=5.5)
    plt.colorbar(label="Rating", ticks=range(1, 6), shrink=0.8)
    plt.gca().set(xlabel="User", ylabel="Movie", title="A corner of Y. White means not rated.")

for lambda_, expected in [(0.0, 4.40729), (1.5, 49.873265)]:
    with lesson.step(f"The cost and its gradient, with lambda = {lambda_:g}"):
        cost = cost_function(Y[:5, :4], R[:5, :4], X[:, :3].shape[1], lambda_)
        J, _ = cost(np.append(X[:5, :3], Theta[:4, :3]))
        lesson.show("J for 5 movies, 4 users and 3 features", J, expect=expected)
        difference = checkCostFunction(lambda_)
        lesson.show("Gradient check", difference, expect="below 1e-9", form="{:.1e}", any_data=True)

with lesson.step("Recommendations for a new user"):
    mine = np.zeros(len(Y))
    for number, rating in MY_RATINGS.items():
        mine[number - 1] = rating
        lesson.show(f"Rated {rating}", titles[number - 1])
    Y, R = np.column_stack([mine, Y]), np.column_stack([mine > 0, R])  # the new user comes first
    Ynorm, Ymean = normalizeRatings(Y, R)

    start = np.random.RandomState(0).normal(0, 0.1, sum(Y.shape) * FEATURES)
    with lesson.progress("Training", steps=STEPS) as advance:
        best = minimize(
            cost_function(Ynorm, R, FEATURES, LAMBDA),
            start,
            method="L-BFGS-B",
            jac=True,
            options={"maxiter": STEPS},
            callback=lambda intermediate_result: advance(f"cost {intermediate_result.fun:,.1f}"),
        )
    lesson.show("Cost", best.fun, expect="about 9743", form="{:.0f}")

    X, Theta = np.split(best.x.reshape(-1, FEATURES), [len(Y)])
    predictions = X @ Theta[0] + Ymean
    unseen = [movie for movie in np.argsort(-predictions) if not mine[movie]]
    for movie in unseen[:10]:
        lesson.show(f"Predicted {predictions[movie]:.1f}", titles[movie])
