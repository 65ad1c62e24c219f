import numpy as np


def randInitializeWeights(L_in: int, L_out: int) -> np.ndarray:
    """Return small random weights for a layer with L_in inputs and L_out units."""
    return np.random.default_rng().uniform(-0.12, 0.12, (L_out, L_in + 1))
