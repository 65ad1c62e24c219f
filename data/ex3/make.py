"""Make the digits and the trained network of exercises 3 and 4. README.md says where the digits are from.

Run `python make.py [FOLDER]`. The files keep the original course's layout: a picture is unrolled by column,
the digit 0 is label 10, and Theta2's last row is that label's.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.io import savemat
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier


def make(folder: Path, exercise: str) -> None:
    digits = load_digits()
    X = digits.images.transpose(0, 2, 1).reshape(-1, 64) / 16
    y = np.where(digits.target == 0, 10, digits.target).reshape(-1, 1)
    savemat(folder / f"{exercise}data1.mat", {"X": X, "y": y.astype(float)}, do_compression=True)

    # With a column of answers for each label, every output is a sigmoid, as in the course.
    network = MLPClassifier([25], "logistic", solver="lbfgs", alpha=3, max_iter=2000, random_state=3)
    network.fit(X, y == np.arange(1, 11))
    Theta1, Theta2 = (
        np.column_stack([bias, weights.T]).round(4)
        for bias, weights in zip(network.intercepts_, network.coefs_, strict=True)
    )
    savemat(folder / f"{exercise}weights.mat", {"Theta1": Theta1, "Theta2": Theta2}, do_compression=True)


if __name__ == "__main__":
    make(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent, "ex3")
