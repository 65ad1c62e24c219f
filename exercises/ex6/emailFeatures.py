import numpy as np

VOCABULARY_SIZE = 1899


def emailFeatures(word_indices: np.ndarray) -> np.ndarray:
    """Return a vector x with 1 for each word of the vocabulary that is in the email, and 0 for the others.

    word_indices: shape (k,), whole numbers from 0 to 1898, perhaps with repeats.  x: shape (1899,).

    For example, word_indices = [5, 2, 0, 2] gives x = [1, 0, 1, 0, 0, 1, 0, 0, ...].

    Coming from Octave: `np.zeros(n)` is a flat vector, not a square matrix.
    """
    # Replace the next line with your code.
    raise NotImplementedError
