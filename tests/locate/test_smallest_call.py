"""The failing call that a report shows, and its replay."""

import re
import sys

import numpy as np
from helpers import RIGHT, needs_octave, parts, run, write
from hypothesis import given, settings
from hypothesis import strategies as st
from mistake_sets import ASSIGNMENTS

from grader.locate.shrinking import effort, shrink

STALE = RIGHT["gradientDescent.py"].replace("    for step", "    errors = X @ theta - y\n    for step")
STALE = STALE.replace("(X @ theta - y) /", "errors /")


def numbers(text):
    return [float(each) for each in re.findall(r"-?\d+\.?\d*(?:e[-+]?\d+)?", text)]


def failing_when(test):
    return lambda cases: next((case for case in cases if test(*case)), None)


def test_a_mistake_that_the_example_hides_is_shown_on_two_steps_and_replays():
    part = parts("ex1", write("work", RIGHT | {"gradientDescent.py": STALE}))["gradientDescent"]
    details = dict(part["details"])
    assert "num_iters=2" in details["call"] and len(numbers(details["call"])) <= 13
    assert all(number == round(number, 1) for number in numbers(details["call"]))
    replayed = run("-c", part["replay"], program=sys.executable, cwd="work").stdout
    assert np.allclose(numbers(replayed), numbers(details["got"]), 1e-5)


def test_what_is_printed_is_that_calls_alone_with_its_line_breaks():
    text = """def top_k(lst, k):
    print("of", len(lst))
    print("take", k)
    return sorted(set(lst))[::-1][:k]
"""
    part = parts("top_k", write("work", {"my work.py": text}), "--course", ASSIGNMENTS, "--seed", 1)["top_k"]
    details = dict(part["details"])
    assert re.fullmatch(r"of 2\ntake 2", details["printed"])
    replayed = run("-c", part["replay"], program=sys.executable, cwd="work").stdout
    assert replayed == f"{details['printed']}\n{details['got'].removeprefix('best = ')}\n"


@needs_octave
def test_octaves_replay_is_octave():
    text = """function [dj_dw, dj_db] = compute_gradient(x, y, w, b)
  dj_dw = mean((w * x + b - y) .* x);
  dj_db = mean(w * x - b - y);
end
"""
    part = parts("lab1", write("work", {"compute_gradient.m": text}))["compute_gradient"]
    replayed = run("--norc", "--eval", part["replay"], program="octave-cli", cwd="work").stdout
    assert numbers(replayed) == numbers(dict(part["details"])["got"])


@settings(max_examples=30)
@given(st.lists(st.integers(0, 50), min_size=4, max_size=20, unique=True), st.data())
def test_a_sorted_list_stays_sorted_and_keeps_its_member(items, data):
    case = (data.draw(st.sampled_from(items)), sorted(items))
    valid = [(3, [3]), (9, [1, 5, 9]), case]
    x, seq = shrink(case, valid, failing_when(lambda x, seq: len(seq) > 1))
    assert x in seq and seq == sorted(seq) and len(seq) == 2


@settings(max_examples=6)
@given(st.integers(0, 1000))
def test_rows_are_cut_together_and_the_column_of_ones_stays(seed):
    rng = np.random.default_rng(seed)

    def draw(m, n):
        return np.c_[np.ones(m), rng.normal(size=(m, n))], rng.normal(size=m), rng.normal(size=n + 1)

    case = draw(30, 4)
    X, y, theta = shrink(
        case, [draw(3, 1), draw(9, 2), case], failing_when(lambda X, y, theta: len(theta) > 2)
    )
    assert X.shape == (len(y), len(theta)) == (len(y), 3) and len(y) > 3 and (X[:, 0] == 1).all()
    assert effort((X, y, theta)) < 25
