"""Separate two classes with straight and curved boundaries, using your functions.

Run it with `python ex6.py`, or with `grade run ex6`.
"""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from dataset3Params import dataset3Params
from gaussianKernel import gaussianKernel
from linearKernel import linearKernel
from plotting import visualizeBoundary, visualizeBoundaryLinear
from reading import read_examples
from svmPredict import svmPredict
from svmTrain import svmTrain

from grader.lesson import Lesson

lesson = Lesson(__file__)


def errors(model: dict[str, Any], X: np.ndarray, y: np.ndarray) -> int:
    return int(np.sum(svmPredict(model, X) != y))


def finish(title: str) -> None:
    plt.title(title)
    plt.legend(loc="upper left", bbox_to_anchor=(1, 1))


X, y = read_examples(lesson, "ex6data1.mat")
for C, expected, remark in [(1, 1, "ignores the stray example"), (100, 0, "fits every example")]:
    with lesson.step(f"A straight boundary with C = {C}"), lesson.figure(f"ex6-linear-{C}"):
        model = svmTrain(X, y, C, linearKernel)
        lesson.show("Training errors", errors(model, X, y), expect=expected, form="{:.0f}")
        visualizeBoundaryLinear(X, y, model)
        finish(f"C = {C} {remark}")

with lesson.step("The Gaussian kernel"):
    similarity = gaussianKernel(np.array([1.0, 2, 1]), np.array([0.0, 4, -1]), 2.0)
    lesson.show("Of [1, 2, 1] and [0, 4, -1], with sigma = 2", similarity, expect=0.324652, any_data=True)

X, y = read_examples(lesson, "ex6data2.mat")
with lesson.step("A curved boundary"), lesson.figure("ex6-gaussian"):
    model = svmTrain(X, y, 1, gaussianKernel, args=(0.1,))
    lesson.show("Training errors", errors(model, X, y), expect=0, form="{:.0f}")
    visualizeBoundary(X, y, model)
    finish(r"A Gaussian kernel, with C = 1 and $\sigma$ = 0.1")

X, y = read_examples(lesson, "ex6data3.mat")
Xval, yval = read_examples(lesson, "ex6data3.mat", "val")
with lesson.step("Choosing C and sigma"), lesson.figure("ex6-chosen"):
    with lesson.progress("Searching"):
        C, sigma = np.ravel(dataset3Params(X.copy(), y.copy(), Xval.copy(), yval.copy()))
    model = svmTrain(X, y, C, gaussianKernel, args=(sigma,))
    lesson.show("C and sigma", [C, sigma], form="{:g}")
    error = 100 * errors(model, Xval, yval) / len(yval)
    lesson.show("Validation error", error, expect=3.5, form="{:.1f}%")
    visualizeBoundary(X, y, model)
    finish(rf"Your choice: C = {C:g} and $\sigma$ = {sigma:g}")
