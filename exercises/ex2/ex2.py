"""Predict admission from two exam scores, using your functions.

Run it with `python ex2.py`, or with `grade run ex2`.
"""

import matplotlib.pyplot as plt
import numpy as np
from costFunction import costFunction
from fitting import accuracy, cost_and_gradient, fit
from plotData import plotData
from predict import predict
from sigmoid import sigmoid

from grader.lesson import Lesson

lesson = Lesson(__file__)
applicants = lesson.table("ex2data1.txt", ["exam 1", "exam 2", "admitted"])
scores, y = applicants[:, :2], applicants[:, 2]
X = np.column_stack([np.ones(len(y)), scores])


def plot_applicants(title: str) -> None:
    plotData(scores.copy(), y.copy())
    plt.gca().set(xlabel="Exam 1 score", ylabel="Exam 2 score", title=title, xlim=(27, 103), ylim=(27, 103))


with lesson.step("The data"), lesson.figure("ex2-data"):
    plot_applicants("Admitted (y = 1) or not (y = 0)")

with lesson.step("The sigmoid"):
    print("At -5, 0 and 5:", np.ravel(sigmoid(np.array([-5.0, 0, 5]))))

with lesson.step("The cost and gradient at theta = 0"):
    J, grad = cost_and_gradient(np.zeros(3), costFunction, X, y)
    print(f"J = {J:.10f}, grad = ({grad[0]:.8f}, {grad[1]:.8f}, {grad[2]:.8f})")

with lesson.step("The best theta, found by SciPy's optimiser"):
    theta, J = fit(costFunction, X, y)
    print(f"theta = {theta}, J = {J:.10f}")
    chance = np.asarray(sigmoid(np.array([1, 45, 85]) @ theta)).item()
    print(f"Scores of 45 and 85 give a probability of admission of {chance:.6f}")

    with lesson.figure("ex2-boundary"):
        plot_applicants("The decision boundary, where the probability is 0.5")
        ends = np.array([27, 103])
        plt.plot(ends, -(theta[0] + theta[1] * ends) / theta[2])

    print(f"Accuracy on the training data: {accuracy(predict(theta, X), y):.2f}%")
