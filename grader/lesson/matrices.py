"""Read the variables of a .mat file, such as the original course's."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from grader.errors import GraderError
from grader.lesson.files import data_file

NUMBER_LIMIT = 20_000_000  # a small compressed file can hold a huge matrix
NUMERIC = ("double", "single", "int", "uint", "logical", "sparse")

Shape = tuple[int | str, ...]


def read_matrices(path: str | Path, /, **shapes: Shape) -> list[np.ndarray]:
    """The named variables, as float arrays of these shapes: `X=("m", 2), y=("m",)`.

    A name stands for any size, but the same one each time. A row or a column can be read as a flat vector.
    """
    from scipy.io import loadmat, whosmat
    from scipy.sparse import issparse

    path = data_file(path)
    with path.open("rb") as file:
        with _refusing_unreadable(path):
            listed = {name: (shape, kind) for name, shape, kind in whosmat(file)}
        fitted = _fitted_shapes(path, shapes, listed)
        with _refusing_unreadable(path):
            stored = loadmat(file, variable_names=list(shapes))
            matrices = {
                name: np.reshape(stored[name].toarray() if issparse(stored[name]) else stored[name], shape)
                for name, shape in fitted.items()
            }
    for name, matrix in matrices.items():
        if matrix.dtype.kind not in "biuf" or not np.isfinite(matrix).all():
            raise GraderError(f"{path}: {name} holds NaN, Inf or complex numbers. Remove them.")
    return [matrix.astype(float, order="C") for matrix in matrices.values()]


@contextmanager
def _refusing_unreadable(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # SciPy raises many kinds for a damaged file
        raise GraderError(
            f"{path} is damaged, or is not a .mat file of version 4 to 7. "
            "Get a new copy, or save it from Octave or MATLAB with: save -v7"
        ) from error


def _fitted_shapes(
    path: Path, shapes: dict[str, Shape], listed: dict[str, tuple[tuple[int, ...], str]]
) -> dict[str, tuple[int, ...]]:
    """The real shape of each variable, checked before any numbers are read."""
    sizes: dict[str, int] = {}
    fitted = {}
    for name, wanted in shapes.items():
        if name not in listed:
            raise GraderError(f"{path} has no variable {name}. Save it with {', '.join(shapes)}.")
        stored, kind = listed[name]
        if not kind.startswith(NUMERIC) or 0 in stored:
            raise GraderError(f"{path}: {name} holds no numbers. Save it as a plain matrix.")
        shape = _without_spare_axes(stored, len(wanted))
        for size, real in zip(wanted, shape, strict=False):
            if isinstance(size, str):
                sizes.setdefault(size, real)
        needed = tuple(sizes.get(size, size) if isinstance(size, str) else size for size in wanted)
        if shape != needed:
            raise GraderError(
                f"{path}: {name} is {_times(stored)}, but must be {_times(needed)}. "
                "Check that this is the right file."
            )
        fitted[name] = shape
    if sum(map(math.prod, fitted.values())) > NUMBER_LIMIT:
        raise GraderError(f"{path} holds more than {NUMBER_LIMIT:,} numbers. Use a smaller data set.")
    return fitted


def _without_spare_axes(shape: tuple[int, ...], axes: int) -> tuple[int, ...]:
    """A .mat file keeps even a vector or a number as a matrix."""
    sizes = list(shape)
    while len(sizes) > axes and 1 in sizes:
        sizes.remove(1)
    return tuple(sizes)


def _times(shape: Shape) -> str:
    padding = (1,) * (2 - len(shape))
    return " x ".join(map(str, shape + padding))
