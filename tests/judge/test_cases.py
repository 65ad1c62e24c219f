"""Labelled submissions get their labels, through the real command and whatever the seed."""

import ast
import copy
from functools import cache

import numpy as np
import pytest
from helpers import REPO, needs_octave, report, write
from labelled import EVERY_CASE, PYTHON, differences, exercise_of, files_of, load

from grader.authoring.verify import misnamed
from grader.course import catalog
from grader.judge.grading import Grading, Options
from grader.submission.reading import read_submission


def marks_of(name, case):
    octave = [needs_octave] if any(file.endswith(".m") for file in files_of(case)) else []
    return octave + ([pytest.mark.slow] if "flood" in name else [])  # these wait for their time limit


CASES = [pytest.param(case, id=name, marks=marks_of(name, case)) for name, case in EVERY_CASE.items()]


@cache
def built_in(exercise):
    return catalog.load(exercise, REPO)


@pytest.mark.parametrize("case", CASES)
def test_a_case_gets_its_label(case, runner):
    submission = read_submission(write("work", files_of(case)))
    timeout = 1 if "timeout" in case.get("expect", {}).values() else 5
    got = Grading(built_in(exercise_of(case)), submission, runner, Options(1, timeout)).report().as_dict()
    assert differences(case, got["parts"], got["notes"]) == []


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_a_case_gets_its_label_from_the_command_and_a_fresh_seed(case):
    got = report(exercise_of(case), write("work", files_of(case)), "--timeout", 3)
    assert differences(case, got["parts"], got["notes"]) == [], got["seed"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in PYTHON if name.startswith("broken-") or "notebook" in name]
)
def test_children_that_start_afresh_as_on_macos_and_windows_agree(name):
    folder = write("work", files_of(PYTHON[name]))
    got = report("ex1", folder, "--timeout", 2, "--trust-submissions", env={"GRADE_START": "afresh"})
    assert differences(PYTHON[name], got["parts"]) == []


@pytest.mark.parametrize(
    "code",
    [
        "A = np.eye(5) * (1" + "+0" * 2500 + ")",
        "A = np.eye(5)\nif not A.any(): pass\n" + "elif 0: pass\n" * 1500,
    ],
    ids=["sum", "elifs"],
)
def test_code_may_nest_as_deeply_as_python_allows(code):
    work = write(
        "work", {"warmUpExercise.py": f"import numpy as np\n{code}\ndef warmUpExercise():\n    return A"}
    )
    assert report("ex1", work)["score"] == 10


def parts_in_question(case):
    return {*case.get("expect", {}), *(file.removesuffix(".py") for file in case.get("files", {}))}


NUMERIC = {"computeCost", "gradientDescent", "featureNormalize", "computeCostMulti", "normalEqn"}


SEEDED = [
    name
    for name, case in load("python").items()
    if "broken" not in name and parts_in_question(case) & {*NUMERIC, "plotData"}
]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*SEEDED, "right-expanded-square", "wrong-rounded", "wrong-integer-temp"])
def test_verdicts_and_names_are_the_same_over_200_seeds(name, ex1, runner):
    submission = read_submission(write("work", files_of(PYTHON[name])))
    only = sorted(parts_in_question(PYTHON[name]) & {*NUMERIC, "plotData"})
    verdicts = {
        tuple(
            (part.status, part.mistake)
            for part in Grading(ex1, submission, runner, Options(seed, only=only)).report().parts
        )
        for seed in range(200)
    }
    assert len(verdicts) == 1


def test_each_known_mistake_is_told_from_every_other(ex1):
    assert set(misnamed(ex1, range(1000, 1010))) == set()
    assert len({name for mistakes in ex1.mistakes() for name in mistakes.known}) >= 30


OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.MatMult, ast.Pow, ast.FloorDiv)


def changes_to(node):
    if isinstance(node, ast.BinOp):
        yield from (("op", other()) for other in OPERATORS if not isinstance(node.op, other))
    elif isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (
            ("value", other) for other in {node.value + 1, node.value - 1, -node.value} - {node.value}
        )
    elif isinstance(node, ast.Subscript):
        yield from (
            ("slice", ast.parse(text.format(ast.unparse(node.slice))).body[0].value)
            for text in ("{} - 1", "{} + 1", "0")
        )


def mutants(source):
    tree = ast.parse(source)
    body = [node for statement in tree.body[-1].body for node in ast.walk(statement)]
    for node in body:
        for field, value in changes_to(node):
            original = copy.copy(getattr(node, field))
            setattr(node, field, value)
            yield ast.unparse(tree)
            setattr(node, field, original)


def is_equivalent(mutant, reference, part, ex1):
    """Judged apart from the grader: by NumPy's own comparison, on inputs from other seeds."""
    scope = {need: ex1.reference(need) for need in part.needs}
    exec("\n".join(line for line in mutant.split("\n") if not line.startswith("from compute")), scope)
    try:
        for case in ex1.draw(part, 999, 20):
            got, right = (function(*copy.deepcopy(case)) for function in (scope[part.name], reference))
            for a, b in zip(got, right, strict=True) if len(part.returns) > 1 else [(got, right)]:
                np.testing.assert_allclose(np.squeeze(a), np.squeeze(b), rtol=1e-10, strict=True)
    except Exception:
        return False
    return True


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["warmUpExercise", *sorted(NUMERIC), "gradientDescentMulti"])
@pytest.mark.slow
def test_a_mutant_of_a_reference_passes_only_if_it_is_equivalent(name, ex1, runner):
    references = read_submission(REPO / "solutions" / "ex1")
    tried = list(mutants(references.text(f"{name}.py")))
    assert len(tried) >= 3
    for mutant in tried:
        submission = references._replace(
            files={f: c for f, c in references.files.items() if "/" not in f}
            | {f"{name}.py": mutant.encode()}
        )
        passed = Grading(ex1, submission, runner, Options(1, only=[name])).report().passed
        assert passed == is_equivalent(mutant, ex1.reference(name), ex1.part(name), ex1), mutant
