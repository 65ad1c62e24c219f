"""Each thing that a part can ask for, in a course and in its handout, in Python and in Octave."""

import pytest
from helpers import graded, needs_octave, run, write, write_course

from grader.authoring.handout import write_handout
from grader.course import catalog


@pytest.fixture(params=["course", "handout"])
def verdicts(request, runner, tmp_path):
    """Make a course of one function, and grade answers to it. Each gets "status" or "status:mistake"."""

    def make_and_grade(parts, name, reference, *answers, **options):
        course = write_course(parts, {f"{name}.py": reference}, **options)
        if request.param == "handout":
            write_handout(catalog.load("hw", course), tmp_path / "handout", 1, runner)
            course = tmp_path / "handout"
        found = []
        for answer in (reference, *answers):
            suffix = ".m" if answer.lstrip().startswith(("function", "classdef")) else ".py"
            results = graded(runner, course, {name + suffix: answer}).values()
            found.append(
                " ".join(part.status + (f":{part.mistake}" if part.mistake else "") for part in results)
            )
        assert set(found[0].split()) == {"passed"}
        return found[1:]

    make_and_grade.is_handout = request.param == "handout"
    return make_and_grade


TALLY = "def tally(words):\n    return {w: (words.count(w), w.upper()) for w in words}\n"
TALLY_PART = """Part("tally", ["counts"], (["a", "b", "a"],),
    lambda rng: [([],), (list("xyzzy"),)], 1, arrays=False)"""


def test_plain_values_arrive_as_written_and_as_deep_copies(verdicts):
    spoils = TALLY.replace("    return", "    given, words[:] = words[:], []\n    words = given\n    return")
    lists = TALLY.replace("(words.count(w), w.upper())", "[words.count(w), w.upper()]")
    answers = (
        spoils,
        lists,
        TALLY.replace(".upper()", ""),
        TALLY.replace("return ", "print(").replace("}", "})"),
    )
    assert verdicts(TALLY_PART, "tally", TALLY, *answers) == [
        "passed",
        "wrong:list-for-tuple",
        "wrong",
        "wrong:no-return",
    ]


@needs_octave
def test_plain_values_are_cells_and_structs_in_octave(verdicts):
    answer = """
        function counts = tally(words)
          counts = struct();
          for w = words(:)'
            counts.(w{1}) = {sum(strcmp(words, w{1})), upper(w{1})};
          end
        end
    """
    assert verdicts(TALLY_PART, "tally", TALLY, answer, answer.replace("upper", "")) == ["passed", "wrong"]


def test_none_can_be_the_right_answer(verdicts):
    right = "def find(items, x):\n    return items.index(x) if x in items else None\n"
    part = 'Part("find", ["at"], ([4, 5], 5), lambda rng: [([1], 2), ([7, 8, 9], 9)], 1, arrays=False)'
    assert verdicts(part, "find", right, right.replace("None", "-1")) == ["wrong"]


@needs_octave
def test_indices_and_unrolled_matrices_follow_each_language(verdicts):
    part = """Part("pick", {"at": Indices(), "rest": Close()}, (np.arange(6.0), np.array([0, 1, 1])),
        lambda rng: [(rng.normal(size=6), np.array([1, 0, 1]))], 1,
        conventions={"rows": OneBased(), "A": Unrolled(lambda *_: [(2, 3)]),
            "rest": Unrolled(lambda *_: [(3, 3)])})"""
    right = "def pick(A, rows):\n    A = A.reshape(2, 3)\n    return A.argmax(1), A[rows].ravel()\n"
    octave = "function [at, rest] = pick(A, rows)\nA = reshape(A, 2, 3);"
    octave += "[~, at] = max(A, [], 2); rest = A(rows, :)(:);\nend"
    ported = (
        "def pick(A, rows):\n    A = A.reshape(3, 2).T\n    return A.argmax(1) + 1, A[rows - 1].ravel('F')\n"
    )
    assert verdicts(part, "pick", right, octave, octave.replace("rest = A", "at -= 1; rest = A"), ported) == [
        "passed",
        "wrong:off-by-one",
        "wrong:other-convention",
    ]


def test_a_public_test_goes_into_a_handout_and_a_private_one_leaves_the_verdict_open(verdicts):
    part = """Part("root", {"x": Satisfies(lambda x, a: gap(x, a) < ROOM, "x squared is a", public=%s)},
        (4.0,), lambda rng: [(rng.uniform(2, 9),)], 1)"""
    more = "ROOM = 1e-9\nHIDDEN = 'not for students'\ndef gap(x, a):\n    return np.abs(x * x - a)\n"
    right = "def root(a):\n    return a ** 0.5\n"
    answers = right.replace("a **", "-a **"), right.replace("** 0.5", "/ 2")
    assert verdicts(part % True, "root", right, *answers, more=more) == ["passed", "wrong"]
    if verdicts.is_handout:
        assert "not for students" not in open("handout/checks/hw.json").read()  # noqa: SIM115
    private = ["unchecked"] * 2 if verdicts.is_handout else ["passed", "wrong"]
    assert verdicts(part % False, "root", right, *answers, more=more) == private


@needs_octave
def test_a_required_exception(verdicts):
    right = "def half(n):\n    if n < 0:\n        raise ValueError('negative')\n    return n / 2\n"
    part = 'Part("half", ["h"], (4.0,), lambda rng: [(-1.0,), (rng.uniform(1, 9),)], 1, raises=ValueError)'
    octave = "function h = half(n)\nif n < 0\n  error('negative');\nend\nh = n / 2;\nend"
    assert verdicts(
        part,
        "half",
        right,
        right.replace("ValueError", "UnicodeError"),
        right.replace("Value", "Key"),
        right.replace("n < 0", "False"),
        right.replace("n < 0", "True"),
        octave,
        octave.replace("error('negative')", "typo"),
    ) == [
        "passed",
        "wrong:wrong-exception",
        "wrong:missing-exception",
        "error",
        "passed",
        "wrong:wrong-exception",
    ]


def test_zero_is_not_a_tiny_number_but_rounding_is_zero(verdicts):
    right = "def small(x):\n    return 1e-17 * x.sum(), (x - x.mean()).sum()\n"
    part = """Part("small", ["tiny", "nothing"], ([0.1, 0.2, 0.7],),
        lambda rng: [(rng.random(n),) for n in (9, 50)], 1)"""
    answers = right.replace("(x - x.mean()).sum()", "0"), right.replace("1e-17", "0")
    assert verdicts(part, "small", right, *answers) == ["passed", "wrong:hard-coded"]


@needs_octave
def test_complex_numbers(verdicts):
    right = "import numpy as np\ndef spectrum(x):\n    return np.fft.fft(x)\n"
    part = 'Part("spectrum", ["X"], ([1, 2j, 4],), lambda rng: [(rng.normal(size=8),)], 1)'
    octave = "function X = spectrum(x)\nX = fft(x).';\nend"
    assert verdicts(part, "spectrum", right, octave, octave.replace(".'", "'")) == ["passed", "wrong"]


@pytest.mark.parametrize("name", ["bisect", "select"])
def test_a_part_may_be_named_like_a_standard_module(verdicts, name):
    right = f"import random, selectors\ndef {name}(x):\n    return 2 * x\n"
    part = f'Part("{name}", ["y"], (3.0,), lambda rng: [(rng.random(),)], 1)'
    assert verdicts(part, name, right, right.replace("2 *", "3 *")) == ["wrong:constant-factor"]


@needs_octave
def test_provided_functions_and_data(verdicts):
    right = "from tools import STEP\ndef slope(f, x):\n    return (f(x + STEP) - f(x)) / STEP\n"
    provided = {
        "tools.py": "from pathlib import Path\n"
        "STEP = float((Path(__file__).parents[2] / 'data/hw/step.txt').read_text())\n"
        "def cube(x):\n    return x ** 3\n",
        "octave/cube.m": "function y = cube(x)\ny = x ^ 3;\nend",
    }
    by_name = right.replace(
        "from tools import STEP", "import os\nSTEP = float(open(os.path.join('Data', 'step.txt')).read())"
    )
    octave = "function d = slope(f, x)\nh = load('step.txt'); d = (f(x + h) - f(x)) / h;\nend"
    part = 'Part("slope", ["d"], (Uses("cube"), 2.0), lambda rng: [(Uses("cube"), rng.uniform(1, 3))], 1)'
    answers = by_name, octave, right.replace("/ STEP", "/ 0.1")
    found = verdicts(part, "slope", right, *answers, provided=provided, data={"step.txt": "0.01"})
    assert found == ["passed", "passed", "wrong:constant-factor"]


def test_code_finds_provided_and_data_files_by_any_usual_path(verdicts):
    right = "from numpy import loadtxt as read\ndef f():\n    return read('a.txt') + read('b.txt')\n"
    answers = (right.replace("'b", f"'{path}b") for path in ("data/hw/", "../../data/hw/"))
    files = {"provided": {"a.txt": "1"}, "data": {"b.txt": "5"}}
    assert verdicts('Part("f", ["y"], points=1)', "f", right, *answers, **files) == ["passed"] * 2


@needs_octave
def test_one_function_in_two_parts(verdicts):
    right = "def summary(x):\n    return x.mean(), x.std()\n"
    inputs = "([1, 2, 6],), lambda rng: [(rng.normal(size=9),)], 1"
    parts = f"""Part("summary.mean", {{"mean": Close(), "spread": None}}, {inputs}),
        Part("summary.spread", {{"mean": None, "spread": Close()}}, {inputs})"""
    half_done = "function [average, spread] = summary(x)\naverage = mean(x);\nend"
    assert verdicts(
        parts, "summary", right, right.replace("mean", "sum"), right.replace(", x.std()", ""), half_done
    ) == [
        "wrong passed",
        "passed wrong:missing-output",
        "passed error:no-return",
    ]


NORM = "def norm(x):\n    return (x @ x) ** 0.5\n"


@pytest.mark.parametrize(
    ("rule", "code", "line"),
    [
        ("numpy.linalg", "from numpy.linalg import norm as n\ndef norm(x):\n    return n(x)", 3),
        (
            "numpy.linalg",
            "import numpy\ndef size(x):\n    return getattr(numpy, 'lin' + 'alg').norm(x)\nnorm = size",
            3,
        ),
        (
            "numpy.linalg",
            "import numpy as np\ndef norm(x):\n    linalg = x @ x  # numpy.linalg\n"
            "    return np.sqrt(linalg)\nnp.linalg.norm([1])",
            0,
        ),
        ("sorted", "s = sorted\ndef norm(x):\n    return sum(s(x * x)) ** 0.5", 3),
        ("sorted", "def sorted(x):\n    return x\ndef norm(x):\n    return sum(sorted(x * x)) ** 0.5", 0),
        ("sort", "def norm(x):\n    y = list(x * x)\n    y.sort()\n    return sum(y) ** 0.5", 3),
        ("list.sort", "def norm(x):\n    y = list(x * x)\n    y.sort()\n    return sum(y) ** 0.5", 3),
        ("numpy.sum", "def norm(x):\n    return (x * x).sum() ** 0.5", 2),
        ("numpy.sum", "def norm(x):\n    return sum(x * x) ** 0.5", 0),
        ("heapq", "from heapq import heapify as h\ndef norm(x):\n    h([])\n    return (x @ x) ** 0.5", 3),
        ("loops", "def norm(x):\n    return sum(a * a for a in x) ** 0.5", 2),
        ("loops", NORM + "def other():\n    while True: pass\nfor _ in range(2): norm", 0),
        ("loops", "function n = norm(x)\nn = 0;\nfor a = x', n += a * a; end\nn = sqrt(n);\nend", 3),
        (
            "sumsq",
            "function n = norm(x)\nn = g(x);\nend\nfunction n = g(x)\nn = sqrt(feval('sumsq', x));\nend",
            5,
        ),
        (
            "sumsq",
            "function n = norm(x)\nsumsq = x' * x;  % not sumsq(x)\ndisp('sumsq'); n = sqrt(sumsq);\nend",
            0,
        ),
    ],
)
@needs_octave
def test_what_is_forbidden_is_found_under_any_name_with_its_line(rule, code, line, runner):
    course = write_course(f'Part("norm", ["n"], ([3, 4],), None, 1, forbids=["{rule}"])', {"norm.py": NORM})
    part = graded(runner, course, {"norm.m" if code.startswith("function") else "norm.py": code})["norm"]
    assert (part.status, part.mistake) == (("wrong", "forbidden") if line else ("passed", None))
    assert not line or f"line {line}:" in part.details[0][1]


def test_a_part_has_its_own_time_limit(verdicts):
    slow = NORM.replace("    return", "    import time; time.sleep(2)\n    return")
    assert verdicts('Part("norm", ["n"], ([3, 4],), None, 1, timeout=0.2)', "norm", NORM, slow) == ["timeout"]


@needs_octave
def test_a_class_is_graded_by_a_script_of_calls(verdicts):
    right = """
        class Account:
            def __init__(self, start):
                self.log = [start]
            def pay(self, amount):
                self.log.append(amount)
            def total(self):
                return sum(self.log)
    """
    octave = """
        classdef Account < handle
          properties
            log
          end
          methods
            function self = Account(start)
              self.log = start;
            end
            function pay(self, amount)
              self.log(end + 1) = amount;
            end
            function t = total(self)
              t = sum(self.log);
            end
          end
        end
    """
    part = 'Part("Account", ["results"], (10, Method("log"), Method("pay", 5), Method("total")), None, 1)'
    assert verdicts(part, "Account", right, right.replace("sum", "max"), octave) == ["wrong", "passed"]


@needs_octave
def test_lines_and_histograms(verdicts):
    right = (
        "import matplotlib.pyplot as plt\ndef draw(x):\n    plt.hist(x, 4)\n    plt.plot([0, 9], [1, 2])\n"
    )
    part = """Part("draw", {"figure": Plot(histogram=lambda x: x, lines=lambda x: [[(0, 1), (9, 2)]])},
        ([1, 2, 2, 7],), lambda rng: [(rng.normal(size=40),)], 1)"""
    octave = "function draw(x)\nhist(x); hold on; plot([0 4.5 9], [1 1.5 2]);\nend"
    variants = [
        right.replace("x, 4", text) for text in ("x, histtype='step'", "x, density=True, rwidth=0.8", "x * 2")
    ]
    found = verdicts(part, "draw", right, *variants, right.replace("[1, 2]", "[1, 3]"), octave)
    assert found == ["passed", "passed", "wrong", "wrong", "passed"]


def test_random_results_must_differ_and_a_flat_argument_may_be_a_column(verdicts):
    right = "import numpy as np\ndef jitter(x):\n    return x + np.random.rand(*x.shape)\n"
    part = """Part("jitter", {"y": Satisfies(lambda y, x: ((x <= y) & (y <= x + 1)).all(),
        "it is near", public=True)},
        ([1, 5],), None, 1, random=True, either_shape=["x"])"""
    answers = (
        right.replace("*x.shape", "len(x), x.shape[1]"),
        right.replace("np.random.rand(*x.shape)", "0.5"),
    )
    assert verdicts(part, "jitter", right, *answers) == ["passed", "wrong:not-random"]


@pytest.mark.parametrize(
    ("result", "mistake"),
    [
        ("np.cumsum(A, 0).T", "transposed"),
        ("3 * np.cumsum(A, 0)", "constant-factor"),
        ("-np.cumsum(A, 0)", "wrong-sign"),
        ("np.cumsum(A, 0) + 1", "off-by-one"),
        ("np.cumsum(A, 0)[:-1]", "off-by-one"),
        ("np.cumsum(A, 0)[::-1]", "reversed-order"),
        ("np.cumsum(A, 1)", "wrong-axis"),
        ("print(np.cumsum(A, 0))", "no-return"),
        ("np.cumprod(A, 0)", None),
    ],
)
def test_mistakes_that_any_function_can_make(result, mistake, runner):
    code = "import numpy as np\ndef totals(A):\n    return {}\n"
    part = 'Part("totals", ["T"], ([[1, 2, 4], [3, 9, 5]],), lambda rng: [(rng.normal(size=(5, 3)),)], 1)'
    course = write_course(part, {"totals.py": code.format("np.cumsum(A, 0)")})
    assert graded(runner, course, {"totals.py": code.format(result)})["totals"].mistake == mistake


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ('{"n": Close}, ([3, 4],), None, 1', "to a check"),
        ('["n"], (lambda x: x,), None, 1', "Uses"),
        ('["n"], (Uses("nothing"),), None, 1', "names no part"),
        ('["n"], ([3, 4],), None, 1, raises="ValueError"', "exception's class"),
        ('["n"], ([3, 4],), None, 1, forbids="loops"', "list of strings"),
        ('["n"], ([3, 4],), None, 1, conventions={"z": OneBased()}', "not a parameter"),
        ('{"n": Satisfies(lambda n, x: n < 0, "n is negative")}, ([3, 4],), None, 1', "own answer fails"),
        ('{"n": Satisfies(lambda n: True, "")}, ([3, 4],), None, 1', "TypeError"),
        ('["n"], ([3, 4],), lambda rng: 5, 1', "not iterable"),
        ("(), ([3, 4],), None, 1, plot=Plot(lambda x: [x])", "shape"),
    ],
)
def test_a_mistake_in_a_definition_gets_its_file_its_line_and_a_next_step(part, cause):
    course = write_course(f'Part("norm", {part})', {"norm.py": NORM})
    done = run("hw", write("work", {"norm.py": NORM}), "--course", course)
    assert done.returncode == 2 and cause in done.stderr
    assert ".py, line " in done.stderr and "Fix the exercise's definition" in done.stderr


@needs_octave
def test_an_octave_student_is_told_octaves_name_for_what_is_forbidden(runner):
    course = write_course(
        'Part("norm", ["n"], ([3, 4],), None, 1, forbids=["numpy.hypot"])', {"norm.py": NORM}
    )
    part = graded(runner, course, {"norm.m": "function n = norm(x)\nn = hypot(x(1), x(2));\nend"})["norm"]
    assert part.message == "It uses hypot, which this part does not allow."


def test_one_number_that_happens_to_be_one_off_is_no_pattern(runner):
    part = 'Part("larger", ["n"], (3, 4), lambda rng: [(5, 1)], 1, arrays=False)'
    course = write_course(part, {"larger.py": "def larger(a, b):\n    return max(a, b)"})
    result = graded(runner, course, {"larger.py": "def larger(a, b):\n    return a"})["larger"]
    assert (result.status, result.mistake) == ("wrong", None)


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ('["n"], ([3, 4],), None, 1, raises=ValueError', "raises on no case"),
        ('["n"], ([0, 0],), None, 1', "only zeros"),
        ('{"n": Satisfies(lambda n, x: n >= 0, "n is a size")}, ([3, 4],), None, 1', "only zeros"),
    ],
)
def test_verify_finds_cases_that_wrong_work_would_pass(arguments, problem):
    course = write_course(f'Part("norm", {arguments})', {"norm.py": NORM})
    done = run("verify", "--course", course, "--seeds", 1)
    assert done.returncode == 1 and problem in done.stdout
