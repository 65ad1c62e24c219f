"""The loop of k-means, around your two functions. There is nothing to fill in here."""

import numpy as np
from computeCentroids import computeCentroids
from findClosestCentroids import findClosestCentroids


def runkMeans(
    X: np.ndarray, initial_centroids: np.ndarray, max_iters: int = 10, plot_progress: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Return the last centroids, and the cluster of each example."""
    history = [np.array(initial_centroids, float)]
    for _ in range(max_iters):
        idx = np.ravel(findClosestCentroids(X.copy(), history[-1].copy())).astype(int)
        history.append(np.array(computeCentroids(X.copy(), idx.copy(), len(initial_centroids))))
    if plot_progress:
        plotProgresskMeans(X, idx, np.array(history))
    return history[-1], idx


def plotProgresskMeans(X: np.ndarray, idx: np.ndarray, history: np.ndarray) -> None:
    """Draw the clusters and the path of each centroid. history has shape (steps, K, 2)."""
    import matplotlib.pyplot as plt

    for k in range(history.shape[1]):
        plt.plot(*X[idx == k].T, "o", markersize=4, alpha=0.6, label=f"Cluster {k}")
    paths = plt.plot(history[:, :, 0], history[:, :, 1], "k.-", linewidth=1)
    paths[0].set_label("Path of a centroid")
    plt.plot(*history[0].T, "ks", markerfacecolor="white", markersize=8, label="Start")
    plt.plot(*history[-1].T, "k*", markersize=15, label="End")
