import numpy as np


def selectThreshold(yval: np.ndarray, pval: np.ndarray) -> tuple[float, float]:
    """Return the threshold epsilon with the best F1 score, and that score."""
    epsilons = np.linspace(pval.min(), pval.max(), 1001)
    flagged = pval < epsilons[:, None]  # one row for each epsilon
    anomalies = yval == 1
    caught = np.sum(flagged & anomalies, axis=1)
    # The formula for F1, with precision and recall written out. This form never divides by 0.
    scores = 2 * caught / (flagged.sum(axis=1) + anomalies.sum())
    best = np.argmax(scores)
    return float(epsilons[best]), float(scores[best])
