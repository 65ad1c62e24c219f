"""Read handwritten digits, first with ten classifiers and then with a neural network, using your functions.

Run it with `python ex3.py`, or with `grade run ex3`.
"""

import numpy as np
from lrCostFunction import lrCostFunction
from oneVsAll import oneVsAll
from predict import predict
from predictOneVsAll import predictOneVsAll

from grader.lesson import Lesson, plot_pictures

lesson = Lesson(__file__)
X, labels = lesson.matrices("ex3data1.mat", X=("m", "n"), y=("m",))
if not np.sqrt(X.shape[1]).is_integer() or not np.isin(labels, range(11)).all():
    lesson.refuse("ex3data1.mat", "each row of X must be a square picture, and y its digit. Check the file.")
y = labels.astype(int) % 10  # the file follows Octave, where the digit 0 is label 10
shuffled = np.random.RandomState(0).permutation(len(y))


def accuracy(predictions: np.ndarray) -> float:
    return 100 * float(np.mean(predictions == y))


with lesson.step("The data"), lesson.figure("ex3-digits"):
    print(f"{len(y)} digits of {X.shape[1]} pixels each.")
    plot_pictures(X[shuffled[:100]], "Some of the digits", ink=True)

with lesson.step("The cost and gradient of a small test case"):
    small = np.column_stack([np.ones(5), np.arange(1, 16).reshape(3, 5).T / 10])
    J, grad = lrCostFunction(np.array([-2.0, -1, 1, 2]), small, np.array([1.0, 0, 1, 0, 1]), 3.0)
    lesson.show("J", J, 2.534819, any_data=True)
    lesson.show("grad", grad, [0.146561, -0.548558, 0.724722, 1.398003], any_data=True)

with lesson.step("One-vs-all at lambda = 0.1"):
    with lesson.progress("Training ten classifiers"), np.errstate(all="ignore"):  # a search may try log(0)
        all_theta = np.asarray(oneVsAll(X.copy(), y.copy(), 10, 0.1))
    with lesson.figure("ex3-classifiers"):
        plot_pictures(
            all_theta[:, 1:], "Each classifier's weights: white is for, black against", list("0123456789")
        )
    guesses = np.ravel(predictOneVsAll(all_theta, X.copy()))
    lesson.show("Accuracy on the training data", accuracy(guesses), "about 99%", "{:.1f}%")

(Theta1,) = lesson.matrices("ex3weights.mat", Theta1=("h", X.shape[1] + 1))
(Theta2,) = lesson.matrices("ex3weights.mat", Theta2=(10, len(Theta1) + 1))
Theta2 = np.roll(Theta2, 1, axis=0)  # label 10's row becomes the digit 0's

with lesson.step(f"A trained network with {len(Theta1)} hidden units"):
    guesses = np.ravel(predict(Theta1.copy(), Theta2.copy(), X.copy())).astype(int)
    lesson.show("Accuracy on the training data", accuracy(guesses), 97.9, "{:.1f}%")
    with lesson.figure("ex3-predictions"):
        is_right = guesses[shuffled] == y[shuffled]
        shown = np.append(shuffled[is_right][:12], shuffled[~is_right][:4])
        captions = [f"{guesses[i]}" if guesses[i] == y[i] else f"{guesses[i]} (really {y[i]})" for i in shown]
        plot_pictures(X[shown], "What the network reads, with a few of its mistakes", captions, ink=True)
