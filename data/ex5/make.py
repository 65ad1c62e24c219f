"""Make exercise 5's data. It is synthetic: no real dam is in it.

Run `python make.py [FOLDER]`. RandomState is used because its numbers never change between NumPy versions.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.io import savemat

folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
rng = np.random.RandomState(1362)

# The change in a reservoir's water level, and the flow out of its dam: to train, to validate and to test.
sets: dict[str, np.ndarray] = {}
for name, m in (("", 12), ("val", 21), ("test", 21)):
    level = rng.permutation(np.linspace(-45, 40, m)) + rng.uniform(-4, 4, m)
    flow = 1 + 7.5 * np.exp(level / 27) + rng.normal(0, 2, m)
    sets |= {f"X{name}": level.round(4), f"y{name}": flow.round(4)}
savemat(folder / "ex5data1.mat", sets, oned_as="column")
