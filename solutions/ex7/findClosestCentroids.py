import numpy as np


def findClosestCentroids(X: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Return the index of the nearest centroid to each example, counted from 0."""
    squared_distances = [np.sum((X - centroid) ** 2, axis=1) for centroid in centroids]  # shape (K, m)
    return np.argmin(squared_distances, axis=0)
