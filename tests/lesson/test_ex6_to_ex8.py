"""Exercises 6 to 8: their walk-throughs, data, worked examples and provided Octave files."""

import re
import runpy
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import COURSE_DATA, REPO, needs_course_data, needs_octave, run, tree, write
from labelled import differences, files_of, load
from scipy.io import loadmat, savemat
from scipy.stats import multivariate_normal
from test_provided_octave import octave
from test_walkthroughs import EXPECTATION, is_as_expected, missing_from, numbers_in, walk

from grader.course import catalog
from grader.judge.grading import Grading, Options
from grader.submission.reading import read_submission

FIGURES = {"ex6": 5, "ex7": 6, "ex8": 2}
PUBLISHED = {
    "ex6": [
        "0.324652",
        "C and sigma: [1, 0.1]",
        "Known words: 53\n",
        "[85, 915, 793]",
        "Features that are 1: 45\n",
        "Training accuracy: 99.8%",
        "Test accuracy: 98.9%",
        "our, click, remov, guarante, visit",
    ],
    "ex7": [
        "[0, 2, 1]",
        "[2.428301, 3.157924]",
        "[5.813503, 2.633656]",
        "[7.119387, 3.616684]",
        "[0.707107, 0.707107]",
        "[1.700820, 0.259180]",
        "1.481274",
        "[-1.047419, -1.047419]",
    ],
    "ex8": [
        "[14.112226, 14.997711]",
        "[1.832631, 1.709745]",
        "8.990853e-05\nF1 on the validation set: 0.875000\nAnomalies in the training set: 6\n",
        "1.377229e-18\nF1 on the validation set: 0.615385\nAnomalies in the training set: 117\n",
        "3.878319",
        "22.224604",
        "31.344056",
    ],
}


def unmet(printed):
    return [
        (shown, expected)
        for shown, expected in EXPECTATION.findall(printed)
        if not (is_as_expected(shown, expected) if numbers_in(expected) else shown == expected)
    ]


def promised_by(exercise, column):
    table = (REPO / "exercises" / exercise / "README.md").read_text("utf-8").split("## Values to expect")[1]
    cells = [row.split("|")[column] for row in table.splitlines() if row.startswith("|")]
    return re.findall(r"-?\d+\.\d+", " ".join(cells))


@pytest.mark.parametrize("exercise", FIGURES)
@pytest.mark.slow
def test_our_data_gives_the_values_that_are_promised(exercise):
    printed = walk(exercise, "--save", "figures")
    assert [png[:4] for png in tree("figures").values()] == [b"\x89PNG"] * FIGURES[exercise]
    assert len(EXPECTATION.findall(printed)) >= 10 and unmet(printed) == []
    assert len(promised := promised_by(exercise, 2)) >= 4 and missing_from(printed, promised) == []
    if exercise == "ex8":  # the new user likes movies about space
        assert len(re.findall(r"Predicted .*: The (Starship|Robots|Orbit|Aliens) ", printed)) == 10


@pytest.mark.slow
@needs_course_data
@pytest.mark.parametrize("exercise", PUBLISHED)
def test_the_original_data_gives_the_published_values(exercise):
    shutil.copytree(COURSE_DATA, "original")
    # No copy of the original faces is at hand. These have their shape and kind of number.
    faces = np.random.default_rng(7).uniform(-127, 127, (5000, 1024 if exercise == "ex7" else 1))
    savemat("original/ex7faces.mat", {"X": faces})
    printed = walk(exercise, "--data", "original", "--save", "figures")
    assert [value for value in PUBLISHED[exercise] if value not in printed] == []
    assert unmet(printed) == [] and missing_from(printed, promised_by(exercise, 3)) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "name", "change", "cause"),
    [
        ("ex6", "ex6data1.mat", lambda data: {"X": data["X"], "y": 2 * data["y"] - 1}, "both 0 and 1"),
        ("ex6", "vocab.txt", lambda lines: lines[:-1], "1899 lines"),
        ("ex8", "ex8_movies.mat", lambda data: {"Y": data["R"], "R": data["Y"]}, "swapped"),
        ("ex8", "movie_ids.txt", lambda lines: lines[:-1], "299 titles for 300 movies"),
    ],
)
def test_data_that_does_not_suit_a_walk_through_is_refused_with_its_cause(exercise, name, change, cause):
    file = Path(shutil.copytree(REPO / "data" / exercise, "data"), name)
    if file.suffix == ".mat":
        savemat(file, change(loadmat(file)))
    else:
        file.write_text("\n".join(change(file.read_text().splitlines())))
    done = run("run", exercise, REPO / "solutions" / exercise, "--data", "data", "--save", "figures")
    assert done.returncode == 2 and name in done.stderr and cause in done.stderr


@pytest.mark.parametrize(("exercise", "count"), [("ex6", 7), ("ex7", 4), ("ex8", 5)])
def test_the_data_is_what_its_script_makes(exercise, count, tmp_path):
    run(REPO / "data" / exercise / "make.py", tmp_path, program=sys.executable)
    assert len(tree(tmp_path)) == count
    for name in tree(tmp_path):
        shipped = REPO / "data" / exercise / name
        if name.endswith(".mat"):  # its header holds the time when it was written
            np.testing.assert_equal(*({**loadmat(file), "__header__": None} for file in (name, shipped)))
        else:
            assert Path(name).read_text() == shipped.read_text()


@pytest.mark.parametrize(
    ("exercise", "part", "answers"),
    [
        ("ex6", "gaussianKernel", [0.1353]),
        ("ex6", "emailFeatures", [[1, 0, 1, 0, 0, 1] + [0] * 1893]),
        ("ex7", "findClosestCentroids", [[1, 0, 2, 0]]),
        ("ex7", "computeCentroids", [[[2, 3], [1, 7], [8, 6]]]),
        ("ex7", "projectData", [[[5, 2], [3, 1], [4, -1], [7, 0]]]),
        ("ex7", "recoverData", [[[3, 4, 2], [1.8, 2.4, 1], [2.4, 3.2, -1], [4.2, 5.6, 0]]]),
        ("ex7", "pca", [None, [50, 12.5]]),
        ("ex8", "estimateGaussian", [[3, 20], [4.6667, 200]]),
        ("ex8", "selectThreshold", [None, 0.8571]),
        ("ex8", "cofiCostFunc.cost", [5]),
        ("ex8", "cofiCostFunc.gradient", [None, [-5, -1, -6, 2, -1, -1, -4, -4, -1, -4]]),
        ("ex8", "cofiCostFunc.regularizedCost", [38]),
    ],
)
def test_the_examples_worked_in_the_stubs_are_right(exercise, part, answers):
    definition = catalog.load(exercise, REPO)
    for expected, worked in zip(definition.key(definition.part(part), 0).expected[0], answers, strict=False):
        if worked is not None:
            np.testing.assert_allclose(expected, worked, atol=5e-5)


@pytest.mark.slow
@needs_octave
@pytest.mark.parametrize("exercise", FIGURES)
def test_the_labelled_cases_get_their_labels_with_other_seeds(exercise, runner):
    definition = catalog.load(exercise, REPO)
    for name, case in load(exercise).items():
        # The inputs of dataset3Params are fixed, and its search is slow.
        expect = {part: label for part, label in case["expect"].items() if part != "dataset3Params"}
        submission = read_submission(write(name, files_of(case)))
        for seed in range(2, 8) if expect else ():
            got = Grading(definition, submission, runner, Options(seed, only=list(expect))).report().as_dict()
            assert differences(case | {"expect": expect}, got["parts"]) == [], (name, seed)


def test_each_ranking_has_one_best_threshold_and_the_bar_marks_it():
    for ranking in runpy.run_path(REPO / "solutions/ex8/exercise.py")["RANKINGS"]:
        caught = np.cumsum([int(label) for label in ranking.replace("|", "")])
        precision, recall = caught / np.arange(1, len(caught) + 1), caught / caught[-1]
        F1, best = 2 * precision * recall / (precision + recall), ranking.index("|") - 1
        assert np.delete(F1, best).max() < F1[best] - 0.01 and precision[best] != recall[best]


@needs_octave
def test_the_provided_octave_files_of_exercise_7_give_the_values_of_the_walk_through():
    distortion, variances = octave(
        f"""load('{REPO}/data/ex7/ex7data2.mat');
        [centroids, idx] = runkMeans(X, [3 3; 6 2; 8 5], 10);
        distortion = mean(sumsq(X - centroids(idx, :), 2));
        load('{REPO}/data/ex7/ex7data1.mat');
        [~, S] = pca(featureNormalize(X));
        result = {{distortion, diag(S)}}""",
        "solutions/ex7/octave",
        "exercises/ex7/octave",
    )
    np.testing.assert_allclose([distortion, *variances], [0.889996, 1.818089, 0.141911], atol=1e-6)


@needs_octave
def test_the_provided_octave_files_of_exercise_8():
    densities, normalised, means, titles, difference = octave(
        """[Ynorm, Ymean] = normalizeRatings([5 0 2; 0 0 0], [1 0 1; 0 0 0]);
        densities = cellfun(@(spread) multivariateGaussian([1 2], [0; 1], spread), {[2; 3], [2 1; 1 3]});
        result = {densities, Ynorm, Ymean, loadMovieList(), checkCostFunction(1.5)}""",
        "solutions/ex8/octave",
        "exercises/ex8/octave",
    )
    expected = [multivariate_normal([0, 1], spread).pdf([1, 2]) for spread in ([2, 3], [[2, 1], [1, 3]])]
    np.testing.assert_allclose(densities, expected)
    assert (normalised, means) == ([[1.5, 0, -1.5], [0, 0, 0]], [3.5, 0])
    assert titles == [
        line.split(" ", 1)[1] for line in (REPO / "data/ex8/movie_ids.txt").read_text().splitlines()
    ]
    assert difference < 1e-9
