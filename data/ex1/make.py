"""Make exercise 1's data. It is synthetic: no real city or house is in it.

Run `python make.py [FOLDER]`. RandomState is used because its numbers never change between NumPy versions.
"""

import sys
from pathlib import Path

import numpy as np

folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
rng = np.random.RandomState(11)

# 97 cities: population in 10,000s, and profit in $10,000s.
population = 5 + 18 * rng.beta(0.7, 2.6, 97)
profit = 1.2 * population - 3.1 + rng.normal(0, 2.4, 97)
np.savetxt(folder / "ex1data1.txt", np.column_stack([population, profit]), "%.4f", ",")

# 47 houses: size in square feet, bedrooms, and price in dollars.
size = np.round(rng.lognormal(7.5, 0.36, 47))
bedrooms = np.clip(np.round(1.7 + size / 1400 + rng.normal(0, 0.6, 47)), 1, 5)
price = np.round(78_000 + 142 * size - 5_000 * bedrooms + rng.normal(0, 48_000, 47), -2)
np.savetxt(folder / "ex1data2.txt", np.column_stack([size, bedrooms, price]), "%d", ",")
