"""Exercise 6's provided code in both languages, and the fixed answers that its checks rest on."""

import json
import runpy
import sys
import tomllib
from functools import cache
from itertools import product
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest
from helpers import REPO, needs_octave, run
from scipy.io import loadmat
from sklearn.svm import SVC
from test_provided_octave import octave

CHOICES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
DATA = REPO / "data" / "ex6"
PROVIDED = "exercises/ex6/octave"


def python(code):
    """Run the code beside the provided modules, and return its variable `result`."""
    script = f"import json, numpy as np\n{dedent(code)}\nprint(json.dumps(result, default=np.ndarray.tolist))"
    return json.loads(
        run("-c", script, program=sys.executable, env={"PYTHONPATH": str(REPO / "exercises/ex6")}).stdout
    )


@cache
def definition():
    return runpy.run_path(REPO / "solutions/ex6/exercise.py")


@cache
def validation_errors():
    X, y, Xval, yval = definition()["DATASET_3"]
    return {
        (C, sigma): np.sum(SVC(C=C, gamma=0.5 / sigma**2).fit(X, y).predict(Xval) != yval)
        for C, sigma in product(CHOICES, CHOICES)
    }


def test_the_grader_and_the_walk_through_use_the_same_third_data_set():
    stored = loadmat(DATA / "ex6data3.mat", squeeze_me=True)
    for name, graded in zip(["X", "y", "Xval", "yval"], definition()["DATASET_3"], strict=True):
        np.testing.assert_array_equal(graded, stored[name])


def test_a_pair_is_accepted_exactly_if_it_is_within_one_point_of_the_best():
    errors, is_good_C, is_good_sigma = (
        validation_errors(),
        definition()["is_good_C"],
        definition()["is_good_sigma"],
    )
    best, one_point = min(errors.values()), len(definition()["DATASET_3"][3]) / 100
    accepted = {(C, sigma) for C, sigma in errors if is_good_C(C) and is_good_sigma(sigma)}
    assert accepted == {pair for pair in errors if errors[pair] <= best + one_point}
    assert errors[1, 0.1] == best
    # A rougher SVM gets a few examples differently. That must not make it choose a rejected pair.
    assert min(errors[pair] for pair in errors.keys() - accepted) >= best + 3 * one_point


def test_our_python_svm_makes_as_many_errors_as_scikit_learn():
    counts = python(f"""
        from svmPredict import svmPredict
        from svmTrain import svmTrain
        rows = np.loadtxt({str(DATA / "ex6data3.txt")!r}, delimiter=",")
        X, y = rows[:, :2], rows[:, 2]
        kernel = lambda a, b, sigma: np.exp(-(a - b) @ (a - b) / (2 * sigma**2))
        models = [svmTrain(X[:150], y[:150], C, kernel, args=(s,)) for C in {CHOICES} for s in {CHOICES}]
        result = [int(np.sum(svmPredict(model, X[150:]) != y[150:])) for model in models]""")
    np.testing.assert_allclose(counts, list(validation_errors().values()), atol=1)


@needs_octave
def test_our_octave_svm_makes_as_many_errors_as_scikit_learn():
    counts = octave(
        f"""load('{DATA}/ex6data3.mat'); result = [];
        for C = {CHOICES}, for sigma = {CHOICES}
          model = svmTrain(X, y, C, @(a, b) exp(-sumsq(a - b) / (2 * sigma ^ 2)));
          result(end + 1) = sum(svmPredict(model, Xval) ~= yval);
        end, end""",
        PROVIDED,
    )
    np.testing.assert_allclose(counts, list(validation_errors().values()), atol=1)


A, B = np.sin(np.arange(18.0)).reshape(6, 3).tolist(), np.cos(np.arange(15.0)).reshape(5, 3).tolist()
SQUARES = np.sum((np.array(A)[:, None] - B) ** 2, axis=2)
KERNELS = [
    ("a @ b", "a' * b", np.inner(A, B)),
    ("np.exp(-(a - b) @ (a - b) / 3)", "exp(-sumsq(a - b) / 3)", np.exp(-SQUARES / 3)),
]
OTHER_KERNELS = [
    ("(1 + a @ b) ** 2", "(1 + a' * b) ^ 2"),
    ("np.exp(-np.linalg.norm(a - b) / 2e-4)", "exp(-norm(a - b) / 2e-4)"),
    ("np.exp(-(a - b) @ (a - b)) / 2", "exp(-sumsq(a - b)) / 2"),
]


def test_the_kernel_matrix_is_right_and_other_kernels_are_refused():
    kernels = ", ".join(f"lambda a, b: {row[0]}" for row in KERNELS + OTHER_KERNELS)
    check_kernel_matrices(
        python(f"""
            from kernelMatrix import kernelMatrix
            result = []
            for kernel in [{kernels}]:
                try:
                    result.append(kernelMatrix(kernel, np.array({A}), np.array({B})))
                except ValueError as error:
                    result.append(str(error))""")
    )


@needs_octave
def test_the_octave_kernel_matrix_is_right_and_other_kernels_are_refused():
    kernels = ", ".join(f"@(a, b) ({row[1]})" for row in KERNELS + OTHER_KERNELS)
    code = f"""result = cellfun(@(kernel) kernelMatrix(kernel, jsondecode('{A}'), jsondecode('{B}')),
        {{{kernels}}}, 'UniformOutput', false, 'ErrorHandler', @(problem, ~) problem.message)"""
    check_kernel_matrices(octave(code, PROVIDED))


def check_kernel_matrices(results):
    np.testing.assert_allclose(results[:2], [matrix for _, _, matrix in KERNELS], atol=1e-10)
    assert ["neither linear nor Gaussian" in message for message in results[2:]] == [True] * 3


def clean(text):
    Path("email.txt").write_text(text, "utf-8")
    return python(
        "from cleanEmail import *; from readFile import *; result = cleanEmail(readFile('email.txt'))"
    )


def test_an_email_is_cleaned_and_stemmed_as_in_the_original_course():
    text = "<p>Technology's apology: possibly, incredibly as is!\r\nWin $20 at http://a.b/c or me@example.org"
    expected = "technolog s apolog possibl incred as is win dollarnumb at httpaddr or emailaddr"
    assert clean(text) == expected.split()


@needs_octave
def test_both_languages_clean_and_stem_alike():
    words = " ".join(tomllib.loads((DATA / "words.toml").read_text()).values()).split()
    endings = ["s", "ed", "ing", "ly", "ation", "fulness", "ably", "ology", "ies", "ement", "izer", "eed"]
    rng = np.random.default_rng(6)
    samples = [file.read_text() for file in sorted(DATA.glob("*Sample*.txt"))]
    text = " ".join([*words, *(word + rng.choice(endings) for word in words), *samples, "caf\xe9\tit's a-b"])
    assert clean(text) == octave("result = cleanEmail(readFile('email.txt'))", PROVIDED)


@pytest.mark.parametrize(("words", "are_known"), [("KNOWN", True), ("UNKNOWN", False)])
def test_the_graded_emails_have_the_words_that_they_claim(words, are_known):
    vocabulary = (DATA / "vocab.txt").read_text().split()[1::2]
    assert {stem in vocabulary for stem in clean(definition()[words])} == {are_known}


def test_the_vocabulary_has_1899_stems_in_order_and_both_ends_are_graded():
    vocabulary = python("from getVocabList import *; result = getVocabList()")
    assert vocabulary == sorted(set(vocabulary)) and len(vocabulary) == 1899
    assert clean(f"{definition()['FIRST']} {definition()['LAST']}") == [vocabulary[0], vocabulary[-1]]
