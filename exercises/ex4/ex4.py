"""Train a neural network to read handwritten digits, using your functions.

Run it with `python ex4.py`, or with `grade run ex4`.
"""

import matplotlib.pyplot as plt
import numpy as np
from checkNNGradients import checkNNGradients
from nnCostFunction import nnCostFunction
from predict import predict
from randInitializeWeights import randInitializeWeights
from scipy.optimize import OptimizeResult, minimize
from sigmoidGradient import sigmoidGradient

from grader.lesson import Lesson, plot_pictures

lesson = Lesson(__file__)
X, labels = lesson.matrices("ex4data1.mat", X=("m", "n"), y=("m",))
if not np.sqrt(X.shape[1]).is_integer() or not np.isin(labels, range(11)).all():
    lesson.refuse("ex4data1.mat", "each row of X must be a square picture, and y its digit. Check the file.")
(Theta1,) = lesson.matrices("ex4weights.mat", Theta1=("h", X.shape[1] + 1))
(Theta2,) = lesson.matrices("ex4weights.mat", Theta2=(10, len(Theta1) + 1))

# The files follow Octave, where the digit 0 is label 10 and has Theta2's last row.
y = labels.astype(int) % 10
given = np.append(Theta1, np.roll(Theta2, 1, axis=0))
inputs, hidden, STEPS = X.shape[1], len(Theta1), 50
rng = np.random.RandomState(0)


def cost(nn_params: np.ndarray, lambda_: float) -> tuple[float, np.ndarray]:
    with np.errstate(
        all="ignore"
    ):  # the optimiser may try weights so poor that the plain formula takes log(0)
        J, grad = nnCostFunction(nn_params.copy(), inputs, hidden, 10, X.copy(), y.copy(), lambda_)
    return np.nan_to_num(np.asarray(J).item(), nan=np.inf), np.ravel(grad)


def train(start: np.ndarray, lambda_: float) -> tuple[np.ndarray, list[float]]:
    """The trained weights, and the cost after each step."""
    J_history = []
    with lesson.progress("Training", STEPS) as advance:

        def record(intermediate_result: OptimizeResult) -> None:
            J_history.append(intermediate_result.fun)
            advance(f"J = {J_history[-1]:.3f}")

        best = minimize(cost, start, (lambda_,), "CG", jac=True, callback=record, options={"maxiter": STEPS})
    return best.x, J_history


with lesson.step("The data"), lesson.figure("ex4-digits"):
    print(f"{len(y)} digits. The network has {inputs} inputs, {hidden} hidden units and 10 outputs.")
    plot_pictures(X[rng.permutation(len(y))[:100]], "Some of the digits", ink=True)

with lesson.step("The cost of a trained network"):
    for lambda_, expected in ((0.0, 0.363396), (1.0, 0.522437), (3.0, 0.840521)):
        lesson.show(f"J at lambda = {lambda_:g}", cost(given, lambda_)[0], expected)

with lesson.step("The slope of the sigmoid"):
    slopes = sigmoidGradient(np.array([-1, -0.5, 0]))
    lesson.show("At -1, -0.5 and 0", slopes, [0.196612, 0.235004, 0.25], any_data=True)

with lesson.step("Your gradient against a numerical one"):
    for lambda_ in (0.0, 3.0):
        label = f"Relative difference at lambda = {lambda_:g}"
        lesson.show(label, checkNNGradients(lambda_), "below 1e-9", "{:.1e}", any_data=True)

start = rng.uniform(-0.12, 0.12, len(given))  # used if you skip the next step

with lesson.step("Random starting weights", optional=True):
    start = np.append(randInitializeWeights(inputs, hidden), randInitializeWeights(hidden, 10))
    lesson.show(
        "The smallest and the largest", [start.min(), start.max()], [-0.12, 0.12], "{:.2f}", any_data=True
    )

with lesson.step(f"Learning: {STEPS} steps at lambda = 1"):
    trained, J_history = train(start, 1.0)
    Theta1, Theta2 = trained[: Theta1.size].reshape(hidden, -1), trained[Theta1.size :].reshape(10, -1)
    accuracy = 100 * np.mean(predict(Theta1, Theta2, X) == y)
    lesson.show("Accuracy on the training data", accuracy, "about 99%", "{:.1f}%")

    with lesson.figure("ex4-cost"):
        plt.plot(range(1, len(J_history) + 1), J_history, ".-", label="Cost, with its penalty")
        plt.gca().set(xlabel="Step", ylabel="Cost", title="The network learns", ylim=(0, None))
        plt.legend()

    with lesson.figure("ex4-hidden-units"):
        plot_pictures(Theta1[:, 1:], "Hidden units' weights: white is for, black against")
