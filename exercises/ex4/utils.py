"""Provided for notebooks that call `utils.sigmoid`, as those of dibgerge's Python edition do."""

from computeNumericalGradient import computeNumericalGradient
from predict import predict
from sigmoid import sigmoid
