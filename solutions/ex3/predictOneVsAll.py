import numpy as np


def predictOneVsAll(all_theta: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Return, for each example, the label whose classifier gives it the highest score."""
    scores = np.column_stack([np.ones(len(X)), X]) @ all_theta.T
    return scores.argmax(axis=1)  # the sigmoid keeps the order of the scores, so it is not needed
