import numpy as np


def selectThreshold(yval: np.ndarray, pval: np.ndarray) -> tuple[float, float]:
    """Return the threshold epsilon with the best F1 score, and that score.

    An example is flagged when its pval is below epsilon. Try 1,000 equal steps of epsilon, from the
    least pval to the greatest. If several are equally good, return any of them.

        precision = flagged anomalies / all flagged examples
        recall = flagged anomalies / all anomalies
        F1 = 2 * precision * recall / (precision + recall), or 0 if no anomaly is flagged

    yval: shape (m,), 1 for an anomaly and 0 for a normal example.  pval: shape (m,), their densities.

    For example, take yval = [0, 1, 1, 0, 1, 0, 0] and pval = [0.9, 0.02, 0.2, 0.5, 0.15, 0.1, 0.3].
    Any epsilon above 0.2 and up to 0.3 flags all three anomalies and one normal example. The precision
    is 3/4 and the recall is 1, so F1 = 0.8571. No other epsilon does better.

    Coming from Octave: `&` binds more tightly than `==`, so write `(a == 1) & (b == 0)` with brackets.
    """
    # Replace the next line with your code.
    raise NotImplementedError
