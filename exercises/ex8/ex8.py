"""Find the servers that behave oddly, using your functions.

Run it with `python ex8.py`, or with `grade run ex8`.
"""

import matplotlib.pyplot as plt
import numpy as np
from estimateGaussian import estimateGaussian
from multivariateGaussian import multivariateGaussian
from selectThreshold import selectThreshold
from visualizeFit import visualizeFit

from grader.lesson import Lesson

lesson = Lesson(__file__)


def read_servers(name: str, features: int | str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    X, Xval, yval = lesson.matrices(name, X=("m", features), Xval=("k", features), yval=("k",))
    if set(yval) != {0, 1}:
        lesson.refuse(name, "yval must hold both 0 and 1, and nothing else. Change its labels.")
    return X, Xval, yval.astype(int)


def detect(
    X: np.ndarray, Xval: np.ndarray, yval: np.ndarray, expected: tuple[float, float, int]
) -> tuple[float, np.ndarray]:
    """Choose epsilon on the validation set. Return it, and the rows of X that it flags."""
    mu, sigma2 = estimateGaussian(X.copy())
    epsilon, F1 = selectThreshold(yval.copy(), multivariateGaussian(Xval, mu, sigma2))
    anomalies = X[multivariateGaussian(X, mu, sigma2) < epsilon]
    lesson.show("Epsilon", epsilon, expect=expected[0], form="{:.6e}")
    lesson.show("F1 on the validation set", F1, expect=expected[1])
    lesson.show("Anomalies in the training set", len(anomalies), expect=expected[2], form="{:.0f}")
    return epsilon, anomalies


X, Xval, yval = read_servers("ex8data1.mat", 2)
with lesson.step("A Gaussian for each of two features"):
    mu, sigma2 = estimateGaussian(X.copy())
    lesson.show("mu", mu, expect=[13.985886, 14.978212])
    lesson.show("sigma2", sigma2, expect=[2.083076, 2.360926])

with lesson.step("Choosing the threshold"), lesson.figure("ex8-anomalies"):
    epsilon, anomalies = detect(X, Xval, yval, expected=(3.367905e-03, 0.9, 9))
    visualizeFit(X, mu, sigma2, epsilon)
    plt.plot(*anomalies.T, "o", color="tab:red", markerfacecolor="none", markersize=12, label="Anomaly")
    plt.gca().set(xlabel="Latency (ms)", ylabel="Throughput (MB/s)", title="Unlikely servers are flagged")
    plt.legend(loc="upper left", bbox_to_anchor=(1, 1))

X, Xval, yval = read_servers("ex8data2.mat", "n")
with lesson.step(f"The same code with {X.shape[1]} features"):
    detect(X, Xval, yval, expected=(8.526652e-15, 0.705882, 136))
