"""Exercise 4's known mistakes. Most are a network with one step replaced by a wrong one."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy import ndarray as Array
from sigmoid import sigmoid
from sigmoidGradient import sigmoidGradient

from grader import Mistakes, Trial


def with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def without_bias(Theta: Array) -> Array:
    return np.column_stack([np.zeros(len(Theta)), Theta[:, 1:]])


def by_column(matrices: Sequence[Array]) -> list[Array]:
    """Numbers that were laid out by row, as Python's are, and then read by column."""
    return [matrix.ravel().reshape(matrix.shape, order="F") for matrix in matrices]


def by_row(matrices: Sequence[Array]) -> list[Array]:
    """Numbers that were laid out by column, as Octave's are, and then read by row."""
    return [matrix.ravel(order="F").reshape(matrix.shape) for matrix in matrices]


class Network:
    """The right steps. `wrong` replaces some of them."""

    def __init__(
        self, nn_params: Array, inputs: int, hidden: int, labels: int, X: Array, y: Array, lambda_: float
    ) -> None:
        first, second = np.split(nn_params, [hidden * (inputs + 1)])
        self.stored = first.reshape(hidden, -1), second.reshape(labels, -1)
        self.Thetas = self.rolled_up()
        self.m, self.y, self.labels, self.lambda_ = len(y), y, labels, lambda_
        self.a1 = with_ones(X)
        self.z2 = self.a1 @ self.Thetas[0].T
        self.a2 = self.hidden_layer()
        self.z3 = self.a2 @ self.Thetas[1].T
        self.a3, self.Y = sigmoid(self.z3), self.targets()

    def rolled_up(self) -> Sequence[Array]:
        return self.stored

    def hidden_layer(self) -> Array:
        return with_ones(sigmoid(self.z2))

    def targets(self) -> Array:
        return np.eye(self.labels)[self.y]

    def losses(self) -> Array:
        return -self.Y * np.log(self.a3) - (1 - self.Y) * np.log(1 - self.a3)

    def cost(self) -> Any:
        return self.losses().sum() / self.m

    def penalised(self) -> list[Array]:
        return [without_bias(Theta) for Theta in self.Thetas]

    def weight(self) -> float:
        return self.lambda_ / self.m

    def penalty(self) -> Any:
        return self.weight() * sum(np.sum(Theta**2) for Theta in self.penalised()) / 2

    def delta3(self) -> Array:
        return self.a3 - self.Y

    def sent_back(self) -> Array:
        return self.delta3() @ self.Thetas[1][:, 1:]

    def delta2(self) -> Array:
        return self.sent_back() * sigmoidGradient(self.z2)

    def sums(self) -> list[Array]:
        return [self.delta2().T @ self.a1, self.delta3().T @ self.a2]

    def plain_gradients(self) -> list[Array]:
        return [total / self.m for total in self.sums()]

    def gradients(self) -> list[Array]:
        pairs = zip(self.plain_gradients(), self.penalised(), strict=True)
        return [gradient + self.weight() * Theta for gradient, Theta in pairs]

    def unrolled(self) -> Array:
        return np.append(*self.gradients())


def wrong(**steps: Callable[[Any], Any]) -> Callable[..., Any]:
    faulty = type("Faulty", (Network,), steps)

    def cost_function(*arguments: Any) -> tuple[Any, Array]:
        network = faulty(*arguments)
        return network.cost() + network.penalty(), network.unrolled()

    return cost_function


def add(mistakes: Mistakes, name: str, explanation: str, hint: Any, *forms: Callable[..., Any]) -> None:
    mistakes.add(name, explanation, hint)
    for form in forms:
        mistakes.also(name)(form)


forward = Mistakes("nnCostFunction.cost", "nnCostFunction.gradient")
DIGIT_SIZES = {10, 25, 26, 400, 401, 5000, 10025}


def stops_on_a_size_of_the_digits(trial: Trial) -> bool:
    """Ten labels alone may happen to work."""
    num_labels = trial.arguments[3]
    named = DIGIT_SIZES & set(map(int, re.findall(r"\d+", trial.error)))
    return num_labels == 10 or bool(named)


forward.add(
    "sizes-hard-coded",
    "It uses a size of the digits network, such as 10 labels or 25 hidden units.",
    "Take every size from the arguments, so that it works for any network.",
    test=stops_on_a_size_of_the_digits,
)(wrong(targets=lambda n: np.eye(10)[n.y]))

add(
    forward,
    "labels-off-by-one",
    "In each row of targets, the 1 is one place away from the example's label.",
    {
        "python": "Labels count from 0 in Python, not from 1 as in Octave: label k belongs in column k.",
        "octave": "Labels count from 1 in Octave: label k belongs in column k.",
    },
    wrong(targets=lambda n: np.eye(n.labels)[n.y - 1]),
    wrong(targets=lambda n: np.eye(n.labels)[(n.y + 1) % n.labels]),
    wrong(targets=lambda n: np.eye(n.labels, k=-1)[n.y]),
    wrong(targets=lambda n: np.eye(n.labels, k=1)[n.y]),
)
add(
    forward,
    "reshaping-order",
    "The weights are read from nn_params in the wrong order.",
    {
        "python": "They are unrolled by row, not by column as in Octave. Give reshape and ravel no order.",
        "octave": "They are unrolled column by column. Reshape each piece straight to its Theta's size.",
    },
    wrong(rolled_up=lambda n: by_column(n.stored)),
    wrong(rolled_up=lambda n: by_column(n.stored), unrolled=lambda n: np.append(*by_row(n.gradients()))),
    wrong(rolled_up=lambda n: by_row(n.stored), unrolled=lambda n: np.append(*by_column(n.gradients()))),
)
add(
    forward,
    "labels-not-one-hot",
    "Every output is compared with the label's number.",
    "Turn each label into a row of zeros with a single 1.",
    wrong(targets=lambda n: n.y[:, None]),
    wrong(targets=lambda n: n.y[:, None] + 1),
)
add(
    forward,
    "hidden-sigmoid-missing",
    "The hidden layer has no sigmoid.",
    "a2 is the sigmoid of z2, with a 1 in front.",
    wrong(hidden_layer=lambda n: with_ones(n.z2)),
)
add(
    forward,
    "bias-through-sigmoid",
    "The hidden layer's bias unit goes through the sigmoid, so it is 0.73, not 1.",
    "Apply the sigmoid first, and add the ones after it.",
    wrong(hidden_layer=lambda n: sigmoid(with_ones(n.z2))),
)
add(
    forward,
    "missing-mean",
    "The result is m times too large: it is a sum over the examples, not a mean.",
    "Both J and the gradients are divided by m.",
    wrong(cost=lambda n: n.losses().sum(), plain_gradients=Network.sums),
)

cost = Mistakes("nnCostFunction.cost")
add(
    cost,
    "mean-over-outputs",
    "The losses are averaged over the outputs as well as over the examples.",
    "Add up all of an example's outputs, and divide only by m.",
    wrong(cost=lambda n: n.losses().mean()),
)
add(
    cost,
    "matrix-product-in-cost",
    "A matrix product pairs targets with outputs that are not their own.",
    "Multiply Y and the logarithms element by element.",
    wrong(cost=lambda n: -np.sum(n.Y.T @ np.log(n.a3) + (1 - n.Y).T @ np.log(1 - n.a3)) / n.m),
    wrong(cost=lambda n: -np.sum(n.Y @ np.log(n.a3).T + (1 - n.Y) @ np.log(1 - n.a3).T) / n.m),
)
add(
    cost,
    "one-term-only",
    "Only the output of the right label adds to the cost.",
    "The other outputs should be near 0. The term with 1 - Y measures that.",
    wrong(losses=lambda n: -n.Y * np.log(n.a3)),
)

# The penalty can go wrong in the same ways in the cost and in the gradient.
penalty = Mistakes("nnCostFunction.regularizedCost", "nnCostFunction.regularizedGradient")
add(
    penalty,
    "penalty-missing",
    "lambda has no effect on this result: its penalty is missing.",
    "The penalty changes both J and the gradient.",
    wrong(weight=lambda n: 0),
)
add(
    penalty,
    "regularised-bias",
    "The bias weights are penalised too.",
    "Leave out the first column of each Theta.",
    wrong(penalised=lambda n: n.Thetas),
    wrong(penalised=lambda n: [n.Thetas[0], without_bias(n.Thetas[1])]),
    wrong(penalised=lambda n: [without_bias(n.Thetas[0]), n.Thetas[1]]),
)
add(
    penalty,
    "first-row-spared",
    "The penalty leaves out the first row of each Theta, not the first column.",
    "Each row is one unit's weights. Its bias weight is the first in that row.",
    wrong(penalised=lambda n: [without_bias(Theta.T).T for Theta in n.Thetas]),
)
add(
    penalty,
    "penalty-one-layer",
    "Only one layer's weights are penalised.",
    "Both Theta1 and Theta2 have a penalty.",
    wrong(penalised=lambda n: [without_bias(n.Thetas[0]), np.zeros_like(n.Thetas[1])]),
    wrong(penalised=lambda n: [np.zeros_like(n.Thetas[0]), without_bias(n.Thetas[1])]),
)
add(
    penalty,
    "penalty-factor",
    "The penalty is multiplied by the wrong factor.",
    "It is lambda / (2m) in J, and lambda / m in the gradient. Check the brackets.",
    wrong(weight=lambda n: 2 * n.lambda_ / n.m),
    wrong(weight=lambda n: n.lambda_ / n.m / 2),
    wrong(weight=lambda n: n.lambda_),
    wrong(weight=lambda n: n.lambda_ * n.m),
    wrong(weight=lambda n: n.lambda_ / n.m**2),
)

backward = Mistakes("nnCostFunction.gradient")
add(
    backward,
    "slope-of-activation",
    "sigmoidGradient is given a2, which has already been through the sigmoid.",
    "It applies the sigmoid itself, so give it z2.",
    wrong(delta2=lambda n: n.sent_back() * sigmoidGradient(n.a2[:, 1:])),
)
add(
    backward,
    "slope-missing",
    "The error goes back through Theta2, but not through the hidden layer's sigmoid.",
    "delta2 needs the slope of the sigmoid at z2.",
    wrong(delta2=Network.sent_back),
    wrong(delta2=lambda n: n.sent_back() * sigmoid(n.z2)),
    wrong(delta2=lambda n: n.sent_back() * n.z2 * (1 - n.z2)),
)
add(
    backward,
    "slope-at-output",
    "delta3 is multiplied by the slope of the sigmoid.",
    "That is right for a squared error. With this cost the slope cancels out.",
    wrong(delta3=lambda n: (n.a3 - n.Y) * sigmoidGradient(n.z3)),
)
add(
    backward,
    "wrong-column-dropped",
    "The error goes back through Theta2 without its last column.",
    "The bias weights are the first column. Drop that one.",
    wrong(sent_back=lambda n: n.delta3() @ n.Thetas[1][:, :-1]),
)
add(
    backward,
    "last-example-only",
    "The gradient comes from the last example alone.",
    "Add each example's share to a running total.",
    wrong(sums=lambda n: [np.outer(n.delta2()[-1], n.a1[-1]), np.outer(n.delta3()[-1], n.a2[-1])]),
)
add(
    backward,
    "unrolling-order",
    "The gradients have the right numbers, but not in the order of nn_params.",
    {
        "python": "Give each gradient its Theta's shape, and unroll it row by row, Theta1's first.",
        "octave": "Give each gradient its Theta's size, and unroll it column by column, Theta1's first.",
    },
    wrong(unrolled=lambda n: np.append(*by_row(n.gradients()))),
    wrong(unrolled=lambda n: np.append(*by_column(n.gradients()))),
    wrong(unrolled=lambda n: np.append(*reversed(n.gradients()))),
)

slope = Mistakes("sigmoidGradient")
add(
    slope,
    "sigmoid-not-applied",
    "It treats z as if it had already been through the sigmoid.",
    "Work out g(z) first.",
    lambda z: z * (1 - z),
)
add(
    slope,
    "misplaced-bracket",
    "The second factor is g(1 - z), not 1 - g(z).",
    "Apply the sigmoid first, and subtract after.",
    lambda z: sigmoid(z) * sigmoid(1 - z),
)


def fails_on_shapes_or_multiplies_matrices(trial: Trial) -> bool:
    g = sigmoid(trial.arguments[0])
    if trial.error:
        return bool(re.search("nonconformant|matmul|not aligned", trial.error))
    return np.allclose(trial.got[0], np.dot(g, 1 - g))


@slope.add(
    "matrix-product",
    "It uses a matrix product, which mixes the elements of z.",
    {"python": "Multiply element by element, with *.", "octave": "Multiply element by element, with .*"},
    test=fails_on_shapes_or_multiplies_matrices,
)
def dotted(z: Array) -> Any:
    return np.dot(sigmoid(z), 1 - sigmoid(z))


start = Mistakes("randInitializeWeights")


def evenly(low: float, high: float, rows: int, columns: int) -> Array:
    return np.linspace(low, high, rows * columns).reshape(rows, columns)


start.add(
    "bias-column-missing",
    "The matrix is one column short.",
    "Each unit has L_in weights and a bias weight.",
    test=lambda trial: trial.got[0].shape == trial.arguments[::-1],
)(lambda L_in, L_out: evenly(-0.12, 0.12, L_out, L_in))

start.add(
    "transposed",
    "The matrix has a column for each unit, not a row.",
    "It needs L_out rows.",
    test=lambda trial: trial.got[0].shape == (trial.arguments[0] + 1, trial.arguments[1]),
)(lambda L_in, L_out: evenly(-0.12, 0.12, L_in + 1, L_out))

start.add(
    "one-sign",
    "All the weights have the same sign.",
    "Shift the range so that 0 is in the middle.",
    test=lambda trial: bool((trial.got[0] > 0).all() or (trial.got[0] < 0).all()),
)(lambda L_in, L_out: evenly(0.01, 0.12, L_out, L_in + 1))
