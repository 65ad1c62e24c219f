import numpy as np


def warmUpExercise() -> np.ndarray:
    """Return the 5 x 5 identity matrix.

    It has ones on the diagonal and zeros elsewhere. The 2 x 2 one is [[1, 0], [0, 1]].

    Coming from Octave: assigning to a variable returns nothing. Use `return`, and reach NumPy's
    functions through `np.`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
