"""The two languages' syntax trees, and the tables of edits."""

import ast
from itertools import islice

import mistake_sets
import pytest
from helpers import REPO
from hypothesis import given
from hypothesis import strategies as st

from grader.languages.octave.dialect import DIALECT as OCTAVE
from grader.languages.python.dialect import DIALECT as PYTHON
from grader.languages.syntax import distance
from grader.locate.edits import propose
from grader.locate.edits.code import Code, Facts, Guide
from grader.locate.edits.rules import pool_of, rules_for
from grader.locate.edits.scope import Scope
from grader.locate.faults import FAULTS
from grader.locate.places import rewrites

TOPICS = frozenset(["numbers", "lists"])
SAMPLES = {PYTHON: "def f(a):\n    return a\n", OCTAVE: "function b = f(a)\n  b = a;\nend\n"}
dialects = pytest.mark.parametrize("dialect", SAMPLES, ids=["python", "octave"])


def code_of(dialect, text):
    return Code(text, rules_for(dialect, TOPICS), Facts(), Guide())


def outline(dialect, text):
    def shape(node):
        return (
            f"({' '.join([node.label or node.kind, *map(shape, node.parts)])})" if node.parts else node.label
        )

    return shape(dialect.parse_piece(text))


@dialects
def test_every_rule_can_be_read_and_filled(dialect):
    code = code_of(dialect, SAMPLES[dialect])
    scope, rules = Scope(code, code.statements[0], code.statements[0].start), code.rules
    for rule in [*rules.additions, *(rule for group in rules.by_kind.values() for rule in group)]:
        assert rule.fault in FAULTS or rule.fault == "missing"
        given = {node.label for node in rule.pattern.walk()} if rule.pattern else {"_unset"}
        for text in rule.replacements:
            holes = rules.template(text + " pass" if rule.role == "around" else text).holes
            assert len(holes) == text.count("$"), text
            for hole in (hole for hole in holes if hole.label not in given):
                assert isinstance(scope.pool(pool_of(hole.label)), dict)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("-a' * b ^ 2", "(* (- (' a)) (^ b 2))"),
        ("[a -1, b - 1; f (x)]", "(; a (- 1) (- b 1) f x)"),
        ("x .^ -1'", "(' (.^ x (- 1)))"),
        ("[a' 'b']", "(list (' a) 'b')"),
        ("1./x(2:end, :) % it's 'fine'", "(./ 1 (call x (: 2 end) :))"),
        ("[~, k] = max(a, ...\n [], 2)", "(= (list ~ k) (call max a  2))"),
    ],
)
def test_octave_is_read_as_octave_reads_it(text, shape):
    assert outline(OCTAVE, text) == shape


@pytest.mark.parametrize(
    ("dialect", "pattern"), [(PYTHON, "*/*.py"), (OCTAVE, "*/octave/*.m")], ids=["py", "m"]
)
def test_each_piece_of_the_solutions_knows_its_own_text(dialect, pattern):
    files = [file for file in sorted((REPO / "solutions").glob(pattern)) if file.stem != "mistakes"]
    functions = [each for file in files for each in dialect.functions(file.name, file.read_text("utf-8"))]
    assert len(functions) > 30
    for function in functions:
        code = code_of(dialect, function.text)
        assert code.tree.label == function.name.rpartition(".")[2]
        assert all(
            code.source(node) == node.label for node in code.nodes if node.kind == "name" and not node.role
        )
        for piece in (code.text[slice(*node.outer)] for node in code.nodes if node.kind == "binary"):
            assert piece.count("(") == piece.count(")") or '"' in piece


@given(st.text(alphabet="function end if(x)=[']\";,%.\n12+@:{}~", max_size=60))
def test_any_octave_text_is_read_or_refused(text):
    try:
        found = OCTAVE.functions("f.m", f"function f(x)\n{text}")
    except SyntaxError:
        return
    assert found[0].name == "f" and found[0].text.endswith("\n")


def test_nearly_all_edits_to_python_are_python_and_mark_a_piece():
    texts = [
        each.text
        for case in mistake_sets.first_year()[::10]
        for each in PYTHON.functions("", case.files["work.py"])
    ]
    edits = [(text, edit) for text in texts for edit in islice(propose(code_of(PYTHON, text)), 150)]
    broken = 0
    for text, edit in edits:
        assert edit.fault in FAULTS and all(text[slice(*mark)].strip() for mark in edit.marks)
        try:
            ast.parse(edit.text)
        except SyntaxError:
            broken += 1
    assert len(edits) > 1000 and broken < len(edits) / 20


lines = st.lists(st.sampled_from(["a", "b", "  c", "d = 1", "  d = 1"]), max_size=6)


@given(lines, lines)
def test_a_repairs_lines_turn_the_original_into_the_repaired(before, after):
    original, repaired = ("".join(f"{line}\n" for line in ["def f():", *each]) for each in (before, after))
    changed = dict(rewrites(original, repaired))
    result = "\n".join(changed.get(number, line) for number, line in enumerate(original.split("\n")))
    assert list(filter(None, result.split("\n"))) == repaired.split("\n")[:-1]


def test_an_edit_is_measured_in_tokens():
    assert distance("if x < seq[0]:  # first", "if not seq or x <= seq[0]:") == 4
