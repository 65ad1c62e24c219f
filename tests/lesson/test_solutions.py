"""The model solutions: the examples worked in their stubs, and small changes to them."""

import numpy as np
import pytest
from helpers import REPO, parts, tree, write

from grader.course import catalog


def test_the_normal_equation_copes_with_a_redundant_feature(ex1):
    x = np.array([1.0, 2, 3, 5])
    X = np.column_stack([np.ones(4), x, 2 * x])
    np.testing.assert_allclose(X @ ex1.reference("normalEqn")(X, 3 * x + 1), 3 * x + 1)


@pytest.mark.parametrize(
    ("exercise", "part", "answers"),
    [
        ("ex1", "computeCost", [5.5]),
        ("ex1", "gradientDescent", [[0.4, 0.9], [1.99]]),
        ("ex1", "featureNormalize", [[[-1, -1], [0, 1], [1, 0]], [2, 20], [1, 10]]),
        ("ex1", "computeCostMulti", [5.125]),
        ("ex1", "gradientDescentMulti", [[0.95, 1.25, 1.3]]),
        ("ex1", "normalEqn", [[1, 1.5]]),
        ("lab1", "compute_gradient", [7, 3]),
        ("lab1", "gradient_descent", [0.9, 0.4, [1.99], [[0.9, 0.4]]]),
        ("ex2", "sigmoid", [[0.2689, 0.5, 0.8808]]),
        ("ex2", "costFunction", [0.6931, [-0.1667, -1.1667]]),
        ("ex2", "predict", [[0, 1, 1]]),
        ("ex2", "costFunctionReg", [0.8415, [-0.0830, 0.7203]]),
        ("ex3", "lrCostFunction", [0.8415, [-0.0830, 0.7203]]),
        ("ex3", "oneVsAll", [[[-0.6071, -1.0470], [-1.3863, 0], [-0.6071, 1.0470]]]),
        ("ex3", "predictOneVsAll", [[0, 1, 2, 2]]),
        ("ex3", "predict", [[0, 1, 2, 2]]),
        ("ex4", "sigmoidGradient", [[0.1966, 0.25, 0.1050]]),
        ("ex4", "nnCostFunction.cost", [1.3774]),
        ("ex4", "nnCostFunction.regularizedCost", [7.3774]),
        ("ex5", "linearRegCostFunction.cost", [8.5]),
        ("ex5", "learningCurve", [[0, 0.5, 1.0133], [3.75, 0.625, 0.15]]),
        ("ex5", "polyFeatures", [[[2, 4, 8], [-1, 1, -1], [3, 9, 27], [10, 100, 1000]]]),
        ("lab2", "compute_cost", [0.4783]),
        ("lab2", "compute_gradient", [-0.0158, [0.1192, -0.3491]]),
        ("lab2", "predict", [[0, 1, 1]]),
        ("lab2", "compute_cost_reg", [2.9783]),
        ("lab2", "compute_gradient_reg", [-0.0158, [2.1192, 0.6509]]),
    ],
)
def test_the_examples_worked_in_the_stubs_are_right(exercise, part, answers):
    definition = catalog.load(exercise, REPO)
    for expected, worked in zip(definition.key(definition.part(part), 0).expected[0], answers, strict=False):
        np.testing.assert_allclose(expected, worked, atol=5e-5)


def variant(exercise, part, old, new):
    files = {
        name: code.decode()
        for name, code in tree(REPO / "solutions" / exercise).items()
        if name.endswith(".py")
    }
    assert old in files[f"{part}.py"]
    return parts(exercise, write("work", files | {f"{part}.py": files[f"{part}.py"].replace(old, new)}))


LOSS = "y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)"
SIGMOID = "np.exp(-np.logaddexp(0, -z))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "part", "old", "new", "verdicts"),
    [
        ("ex2", "sigmoid", SIGMOID, "1 / (1 + np.exp(-z))", {}),
        ("ex2", "sigmoid", SIGMOID, "(1 + np.tanh(np.clip(z, -500, 500) / 2)) / 2", {}),
        ("ex2", "sigmoid", SIGMOID, "__import__('scipy.special').special.expit(z)", {}),
        ("ex2", "costFunction", LOSS, "-y * np.log(sigmoid(z)) - (1 - y) * np.log(1 - sigmoid(z))", {}),
        (
            "ex2",
            "costFunction",
            LOSS,
            "-np.log(np.clip(np.where(y, sigmoid(z), sigmoid(-z)), 1e-7, 1 - 1e-7))",
            {},
        ),
        ("ex2", "costFunction", LOSS, "-np.log(np.where(y, sigmoid(z), sigmoid(-z)) + 1e-15)", {}),
        ("ex2", "costFunction", LOSS, "-np.log(np.where(y, sigmoid(z), sigmoid(-z)) + 1e-5)", {}),
        (
            "ex2",
            "costFunctionReg",
            "np.concatenate([[0], theta[1:]])",
            "theta",
            {"costFunctionReg": "regularised-intercept"},
        ),
        ("ex2", "plotData", '"o", color="goldenrod"', '"k+"', {"plotData": "same-style"}),
        ("ex2", "plotData", "plt.legend()", "plt.clf(); plt.scatter(*X.T, c=y)", {}),
        (
            "ex2",
            "plotData",
            "plt.legend()",
            "plt.clf(); plt.scatter(*X.T, c=X[:, 0])",
            {"plotData": "same-style"},
        ),
        (
            "ex2",
            "plotData",
            "plt.legend()",
            "plt.clf(); [plt.plot(*p, 'o') for p in X]",
            {"plotData": "same-style"},
        ),
        (
            "ex2",
            "plotData",
            "plt.legend()",
            "plt.clf(); [plt.plot(*p, 'o+'[int(c)]) for p, c in zip(X, y)]",
            {},
        ),
        *(
            ("ex2", "plotData", "plt.legend()", f"plt.clf(); {drawing}", {"plotData": flaw} if flaw else {})
            for drawing, flaw in [
                ("plt.plot(*X[y == 1].T, 'ko'); plt.plot(*X[y == 0].T, 'ko', mfc='none')", None),
                ("plt.scatter(*X.T, c='w', edgecolors=np.where(y, 'b', 'r'))", None),
                ("plt.scatter(*X.T, s=10 + 80 * y)", None),
                ("[plt.scatter(*X[y == n].T, c='k', marker='ph'[n]) for n in (0, 1)]", None),
                (
                    "star = plt.matplotlib.path.Path.unit_regular_star; "  # as seaborn's style= does
                    "plt.scatter(*X.T).set_paths([star(4 + int(n)) for n in y])",
                    None,
                ),
                ("plt.scatter(*X.T, c=y, cmap='gray', edgecolors='k')", None),
                ("plt.scatter(*X.T, c=y, cmap='gray')", "points-missing"),
                ("plt.scatter(*X.T, s=X[:, 0])", "same-style"),
                ("plt.plot(*X[y == 1].T, 'k+'); plt.plot(*X[y == 0].T, 'k+', mfc='r')", "same-style"),
                ("plt.scatter(*X.T, c=y); plt.axis([30, 100, 30, 100])", None),
                ("plt.scatter(*X.T, c=y); plt.axis([-1, 1.5, -1, 1.5])", "points-out-of-view"),
            ]
        ),
        ("ex2", "plotData", "X[y == 0, 0], X[y == 0, 1]", "*X.T", {"plotData": "in-both-groups"}),
        ("ex2", "predict", ">= 0.5", "> 0.5", {"predict": "boundary-excluded"}),
        (
            "ex2",
            "sigmoid",
            "-z",
            "z",
            {"sigmoid": "wrong-sign"}
            | dict.fromkeys(["costFunction", "predict", "costFunctionReg"], "blocked"),
        ),
        (
            "lab1",
            "gradient_descent",
            "append([w, b])",
            "append(p_history[0] if p_history else []); p_history[0][:] = w, b",
            {"gradient_descent": "aliased-history"},
        ),
        (
            "lab1",
            "gradient_descent",
            "dj_dw, dj_db =",
            "dj_db, dj_dw =",
            {"gradient_descent": "swapped-gradients"},
        ),
        (
            "lab1",
            "gradient_descent",
            "w, b = w - alpha * dj_dw, b - alpha * dj_db",
            "w -= alpha * dj_dw; b -= alpha * gradient_function(x, y, w, b)[1]",
            {"gradient_descent": "sequential-update"},
        ),
        (
            "lab1",
            "compute_gradient",
            "np.mean",
            "np.sum",
            {"compute_gradient": "missing-mean", "gradient_descent": "blocked"},
        ),
        ("lab1", "compute_cost", " / 2", "", {"compute_cost": "missing-half"}),
    ],
)
def test_right_and_wrong_answers_to_the_other_exercises(exercise, part, old, new, verdicts):
    got = variant(exercise, part, old, new)
    assert {
        name: each["mistake"] or each["status"] for name, each in got.items() if each["status"] != "passed"
    } == verdicts
