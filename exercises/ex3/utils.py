"""Provided for notebooks that call `utils.sigmoid`, as those of dibgerge's Python edition do."""

from sigmoid import sigmoid
