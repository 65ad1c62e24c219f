"""Describe points with one number each, and faces with 100, using your functions.

Run it with `python ex7_pca.py`, or with `grade run ex7`.
"""

import matplotlib.pyplot as plt
import numpy as np
from featureNormalize import featureNormalize
from pca import pca
from projectData import projectData
from recoverData import recoverData

from grader.lesson import Lesson, plot_pictures

lesson = Lesson(__file__)
(points,) = lesson.matrices("ex7data1.mat", X=("m", 2))
X, _, _ = featureNormalize(points)


def plot_points(title: str) -> None:
    plt.plot(*X.T, "o", markersize=5, label="Example")
    plt.gca().set(xlabel="$x_1$, normalised", ylabel="$x_2$, normalised", title=title, aspect="equal")
    plt.legend(loc="upper left", fontsize=11)


def rebuilt(X: np.ndarray, U: np.ndarray, K: int) -> tuple[np.ndarray, np.ndarray]:
    """The projection of X on K components, and what can be recovered from it."""
    Z = np.reshape(projectData(X.copy(), U.copy(), K), (len(X), K))
    return Z, np.asarray(recoverData(Z.copy(), U.copy(), K))


def components() -> tuple[np.ndarray, np.ndarray]:
    """Either sign of a component is right, so choose the one that gives the values to expect."""
    U, S = pca(X.copy())
    return U * np.where(U[0] < 0, -1, 1), S


with lesson.step("The principal components"), lesson.figure("ex7-components"):
    U, S = components()
    lesson.show("The first component", U[:, 0], expect=[0.707107, 0.707107])
    lesson.show("The variance along each", S, expect=[1.818089, 0.141911])
    for k, (name, colour) in enumerate([("First", "tab:red"), ("Second", "tab:green")]):
        ends = np.outer([0, 2 * np.sqrt(S[k])], U[:, k])
        plt.plot(*ends.T, color=colour, linewidth=3, label=f"{name} component")
    plot_points("Each line is two standard deviations long")

with lesson.step("From two numbers to one, and back"), lesson.figure("ex7-projection"):
    U, _ = components()
    Z, X_rec = rebuilt(X, U, 1)
    lesson.show("The first example becomes", Z[0], expect=2.294131)
    lesson.show("It is recovered as", X_rec[0], expect=[1.622195, 1.622195])
    lost = plt.plot([X[:, 0], X_rec[:, 0]], [X[:, 1], X_rec[:, 1]], color="gray", linewidth=0.8)
    lost[0].set_label("What is lost")
    plt.plot(*X_rec.T, ".", color="tab:red", label="Recovered")
    plot_points("Projection on the first component")

(faces,) = lesson.matrices("ex7faces.mat", X=("m", 1024))
with lesson.step("Faces: from 1,024 pixels to 100 numbers"):
    normalised, mu, sigma = featureNormalize(faces)
    with lesson.progress("Finding the components"):
        U, S = pca(normalised.copy())
    lesson.show("Variance kept", 100 * np.sum(S[:100]) / np.sum(S), expect=98.3, form="{:.1f}%")
    with lesson.figure("ex7-face-components"):
        plot_pictures(U[:, :36].T, "The first 36 components")

    _, recovered = rebuilt(normalised[:16], U, 100)
    with lesson.figure("ex7-faces"):
        left, right = plt.figure(figsize=(10, 5.3)).subplots(1, 2)
        plot_pictures(faces[:16], "1,024 numbers each", axes=left)
        plot_pictures(recovered * sigma + mu, "Recovered from 100 numbers", axes=right)
