import numpy as np


def randInitializeWeights(L_in: int, L_out: int) -> np.ndarray:
    """Return small random weights for a layer with L_in inputs and L_out units.

    The result has shape (L_out, L_in + 1): each unit also has a bias weight. Draw every weight by itself,
    uniformly between -0.12 and 0.12. Each call should give new numbers.

    Coming from Octave: `rand(a, b)` is `np.random.default_rng().random((a, b))`.
    """
    # Replace the next line with your code.
    raise NotImplementedError
