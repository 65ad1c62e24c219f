"""Make exercise 7's data. The points and the faces are synthetic: no real person is in them.

coffee.png is a smaller copy of a photo by Rachel Michetti, courtesy of Pikolo Espresso Bar. It comes from
scikit-image's sample data, and is in the public domain (CC0).

Run `python make.py [FOLDER]`. RandomState is used because its numbers never change between NumPy versions.
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib.image import imread
from scipy.io import savemat

here = Path(__file__).parent
folder = Path(sys.argv[1]) if sys.argv[1:] else here
rng = np.random.RandomState(7)


def save(name: str, **variables: np.ndarray) -> None:
    savemat(folder / name, variables, do_compression=True)


# 50 points near a line, and 300 in three groups.
along, away = rng.normal(0, 1.4, 50), rng.normal(0, 0.5, 50)
save("ex7data1.mat", X=([4, 5] + np.outer(along, [0.8, 0.6]) + np.outer(away, [-0.6, 0.8])).round(4))
centres = np.tile([[2, 5], [6, 3], [3, 1]], (100, 1))
save("ex7data2.mat", X=(centres + rng.normal(0, [0.9, 0.45], (300, 2))).round(4))

# The original course's photo shows a bird. Ours has the same file name, so that either one can be used.
save("bird_small.mat", A=(255 * imread(here / "coffee.png")).round().astype(np.uint8))

down, across = np.mgrid[-1:1:32j, -1:1:32j]


def oval(x: np.ndarray, y: np.ndarray, width: float, height: float) -> np.ndarray:
    """1 inside an oval around x = y = 0, and 0 outside it, with a soft edge."""
    inside = (1 - np.hypot(x / width, y / height)) * min(width, height)
    return np.clip(0.5 + inside / 0.1, 0, 1)


def face() -> np.ndarray:
    """A cartoon face of 32 x 32 pixels, from -120 for black to 120 for white."""
    draw = rng.uniform
    x, y = across - draw(-0.06, 0.06), down - draw(-0.06, 0.06)
    x, y = x + draw(-0.12, 0.12) * y, y + draw(-0.12, 0.12) * x
    width, skin, hair = draw(0.62, 0.82), draw(-10, 90), draw(-110, -20)
    eye_x, eye_y = abs(x) - draw(0.26, 0.36), y + draw(0.05, 0.2)
    head = oval(x, y - 0.05, width, draw(0.82, 0.95))
    layers = [
        (oval(x, y + draw(0, 0.25), width + draw(0.05, 0.2), draw(0.75, 1)), hair),
        (head, skin + draw(-35, 35) * x),
        (head * oval(x - draw(-0.3, 0.3), y + 0.9, 0.9, draw(0.2, 0.45)), hair),
        (oval(eye_x, eye_y + draw(0.18, 0.26) + draw(-0.3, 0.3) * eye_x, 0.18, 0.04), hair),
        (oval(eye_x, eye_y, 0.17, draw(0.07, 0.13)), 120),
        (oval(eye_x, eye_y, 0.08, 0.08), -120),
        (oval(x, y - draw(0.15, 0.25), draw(0.06, 0.12), 0.1), skin - 40),
        (oval(x, y - draw(0.5, 0.6) + draw(-0.7, 1.6) * x**2, draw(0.2, 0.38), draw(0.05, 0.11)), -100),
    ]
    picture = np.full((32, 32), draw(-40, 110))
    for cover, shade in layers:
        picture += cover * (shade - picture)
    return picture


faces = np.array([face().ravel(order="F") for _ in range(1000)])
save("ex7faces.mat", X=(4 * np.round(faces / 4)).astype(np.int8))  # fewer shades make a smaller file
