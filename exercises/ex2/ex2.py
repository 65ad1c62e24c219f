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

from grader.lesson import Lesson, name_points, plot_boundary, plot_classes

lesson = Lesson(__file__)
applicants = lesson.table("ex2data1.txt", ["exam 1", "exam 2", "admitted"])
scores, y = applicants[:, :2], applicants[:, 2]
X = np.column_stack([np.ones(len(y)), scores])
AXES = {"xlabel": "Exam 1 score", "ylabel": "Exam 2 score"}

with lesson.step("The data"), lesson.figure("ex2-data"):
    plotData(scores.copy(), y.copy())
    name_points({"Admitted": scores[y == 1], "Not admitted": scores[y == 0]})
    plt.gca().set(title="Admitted (y = 1) or not (y = 0)", **AXES)

with lesson.step("The sigmoid"):
    lesson.show("At -5, 0 and 5", sigmoid(np.array([-5.0, 0, 5])), [0.006693, 0.5, 0.993307], any_data=True)

with lesson.step("The cost and gradient at theta = 0"):
    J, grad = cost_and_gradient(np.zeros(3), costFunction, X, y)
    lesson.show("J", J, 0.693147, any_data=True)
    lesson.show("grad", grad, [-0.06, -7.203626, -10.7352725], "{:.8f}")

with lesson.step("The best theta, found by SciPy's optimiser"):
    theta, J = fit(costFunction, X, y)
    lesson.show("theta", theta, [-22.682456, 0.173192, 0.191191])
    lesson.show("J", J, 0.2498600115, "{:.10f}")
    chance = sigmoid(np.array([1, 45, 85]) @ theta)
    lesson.show("Probability of admission with scores of 45 and 85", chance, 0.796149)

    with lesson.figure("ex2-boundary"):
        plot_classes(scores, y, ["Not admitted", "Admitted"])
        plot_boundary(lambda first, second: theta[0] + theta[1] * first + theta[2] * second)
        plt.gca().set(title="The decision boundary, where the probability is 0.5", **AXES)

    lesson.show("Accuracy on the training data", accuracy(predict(theta, X), y), 88, "{:.2f}%")
