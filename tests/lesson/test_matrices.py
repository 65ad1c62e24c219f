"""The reader of .mat files."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import needs_octave
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat
from scipy.sparse import csc_array

from grader import GraderError
from grader.lesson import read_matrices

X, Y = [[1, 2], [3, 4], [5, 0]], [1, 0, 1]


def read():
    return [matrix.tolist() for matrix in read_matrices("a.mat", X=("m", 2), y=("m",))]


@pytest.mark.parametrize("kind", [float, np.float32, np.uint8, np.int32, csc_array])
@pytest.mark.parametrize("options", [{}, {"oned_as": "column"}, {"do_compression": True}])
def test_a_matrix_reads_the_same_however_it_is_saved(kind, options):
    stored = kind(X) if kind is csc_array else np.array(X, kind)
    savemat("a.mat", {"y": np.array(Y, bool), "note": "text", "X": stored}, **options)
    assert read() == [X, Y]
    assert read_matrices("a.mat", X=(3, 2))[0].dtype == float


@needs_octave
def test_the_binary_formats_of_octave_are_read_and_its_text_format_is_explained():
    saves = "".join(f"save -{form} {form}.mat X y;" for form in ("v4", "v6", "v7", "text"))
    subprocess.run(["octave-cli", "--norc", "--eval", f"X = [1 2; 3 4; 5 0]; y = [1; 0; 1]; {saves}"])
    for form in ("v4", "v6", "v7"):
        Path(f"{form}.mat").replace("a.mat")
        assert read() == [X, Y]
    Path("text.mat").replace("a.mat")
    with pytest.raises(GraderError, match="save -v7"):
        read()


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"X": X}, "no variable y"),
        ({"X": X, "y": [1, 0]}, "y is 1 x 2, but must be 3 x 1"),
        ({"X": np.transpose(X), "y": Y}, "X is 2 x 3, but must be 2 x 2"),
        ({"X": X, "y": X}, "y is 3 x 2"),
        ({"X": "text", "y": Y}, "X holds no numbers"),
        ({"X": {"field": 1}, "y": Y}, "X holds no numbers"),
        ({"X": np.zeros((0, 2)), "y": []}, "X holds no numbers"),
        ({"X": X, "y": [1, np.nan, 0]}, "y holds NaN"),
        ({"X": X, "y": [1, 1j, 0]}, "complex"),
        ({"X": csc_array((10**8, 2)), "y": csc_array((10**8, 1))}, "more than 20,000,000 numbers"),
    ],
)
def test_the_wrong_contents_are_refused_with_their_cause(variables, cause):
    savemat("a.mat", variables)
    with pytest.raises(GraderError, match=cause):
        read()


def test_a_file_past_the_size_limit_is_refused():
    with open("a.mat", "wb") as file:
        file.truncate(51 << 20)
    with pytest.raises(GraderError, match="larger than 50 MB"):
        read()


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.floats(0, 0.95), st.booleans())
def test_a_file_that_was_cut_short_is_refused(share, compressed):
    savemat("a.mat", {"X": X, "y": Y}, do_compression=compressed)
    content = Path("a.mat").read_bytes()
    Path("a.mat").write_bytes(content[: int(share * len(content))])
    with pytest.raises(GraderError, match="a.mat"):
        read()
