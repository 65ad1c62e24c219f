"""Make exercise 2's data. It is synthetic: no real applicant or microchip is in it.

Run `python make.py [FOLDER]`. RandomState is used because its numbers never change between NumPy versions.
"""

import sys
from pathlib import Path

import numpy as np

folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
rng = np.random.RandomState(22)

# 100 applicants: two exam scores, and whether they were admitted.
scores = rng.uniform(30, 100, (100, 2))
admitted = scores.sum(axis=1) + rng.logistic(0, 5.5, 100) > 124
np.savetxt(folder / "ex2data1.txt", np.column_stack([scores, admitted]), ["%.4f", "%.4f", "%d"], ",")

# 118 microchips: two test results, and whether they were accepted. The good ones lie in a tilted oval.
angle, radius = rng.uniform(0, 2 * np.pi, 118), np.sqrt(rng.uniform(0, 1, 118))
tests = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]) + 0.1
across, up = (tests - 0.1).T
# Half are good. With fewer, a large lambda would reject them all, and leave no boundary to draw.
accepted = across**2 + up**2 + 0.6 * across * up + rng.logistic(0, 0.08, 118) < 0.57
np.savetxt(folder / "ex2data2.txt", np.column_stack([tests, accepted]), ["%.5f", "%.5f", "%d"], ",")
