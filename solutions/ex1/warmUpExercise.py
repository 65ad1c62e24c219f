import numpy as np


def warmUpExercise() -> np.ndarray:
    """Return the 5 x 5 identity matrix."""
    return np.eye(5)
