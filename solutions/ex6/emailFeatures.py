import numpy as np

VOCABULARY_SIZE = 1899


def emailFeatures(word_indices: np.ndarray) -> np.ndarray:
    """Return a vector x with 1 for each word of the vocabulary that is in the email, and 0 for the others."""
    x = np.zeros(VOCABULARY_SIZE)
    x[word_indices] = 1
    return x
