"""Find clusters with k-means, and use them to compress a photo, using your functions.

Run it with `python ex7.py`, or with `grade run ex7`.
"""

import matplotlib.pyplot as plt
import numpy as np
from computeCentroids import computeCentroids
from findClosestCentroids import findClosestCentroids
from kMeansInitCentroids import kMeansInitCentroids
from runkMeans import runkMeans

from grader.lesson import Lesson

lesson = Lesson(__file__)
(X,) = lesson.matrices("ex7data2.mat", X=("m", 2))
(photo,) = lesson.matrices("bird_small.mat", A=("height", "width", 3))
start = np.array([[3.0, 3], [6, 2], [8, 5]])


def distortion(X: np.ndarray, centroids: np.ndarray, idx: np.ndarray) -> float:
    """The mean squared distance from an example to its centroid. K-means makes it smaller at each step."""
    return np.mean(np.sum((X - centroids[idx]) ** 2, axis=1))


with lesson.step("One step of k-means"):
    idx = np.ravel(findClosestCentroids(X.copy(), start.copy())).astype(int)
    lesson.show("The clusters of the first three examples", idx[:3], expect=[0, 1, 0], form="{:.0f}")
    centroids = computeCentroids(X.copy(), idx, 3)
    for k, expected in enumerate([[2.477858, 3.074897], [5.744776, 2.667741], [7.6174, 3.380025]]):
        lesson.show(f"Centroid {k} moves to", centroids[k], expect=expected)

with lesson.step("Ten steps"), lesson.figure("ex7-k-means"):
    centroids, idx = runkMeans(X, start, 10, plot_progress=True)
    lesson.show("Distortion", distortion(X, centroids, idx), expect=0.889996)
    plt.gca().set(xlabel="$x_1$", ylabel="$x_2$", title="The centroids move into the three groups")
    plt.legend(loc="upper left", bbox_to_anchor=(1, 1))

with lesson.step("Random starts", optional=True):
    runs = [runkMeans(X, kMeansInitCentroids(X.copy(), 3)) for _ in range(8)]
    distortions = [distortion(X, centroids, idx) for centroids, idx in runs]
    lesson.show("Distortion from each of 8 starts", distortions, form="{:.2f}")
    lesson.show("The best of them", min(distortions), expect="about 0.89", form="{:.2f}")

with lesson.step("A photo in 16 colours"), lesson.figure("ex7-photo"):
    pixels = photo.reshape(-1, 3) / 255  # each pixel is an example: its red, green and blue
    # A fixed start, spread over the photo's own colours, so that you get the value to expect.
    colours = np.unique(pixels, axis=0)
    palette = colours[np.unique(np.linspace(0, len(colours) - 1, 16).astype(int))]
    with lesson.progress("K-means", steps=10) as advance:
        for _ in range(10):
            palette, idx = runkMeans(pixels, palette, 1)
            advance(f"distortion {distortion(pixels, palette, idx):.6f}")
    lesson.show("Distortion", distortion(pixels, palette, idx), expect=0.003124)
    left, right = plt.figure(figsize=(9, 4.8)).subplots(1, 2)
    for axes, shown, count in [(left, pixels, len(colours)), (right, palette[idx], len(palette))]:
        axes.imshow(shown.reshape(photo.shape))
        axes.set_title(f"{count:,} colours")
        axes.set_axis_off()
