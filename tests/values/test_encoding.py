"""Any value survives the trip to a child and back, and anything from a child is read or refused."""

import json
import math
from collections import Counter, namedtuple
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.languages.known import LANGUAGES
from grader.protocol import Job
from grader.run.attempt import read_attempt
from grader.values.encoding import DEPTH_LIMIT, SIZE_LIMIT, BadValue, decode, encode
from grader.values.kinds import Axes, Drawing, Other, Raised, Series, Uses

SIMPLE = st.none() | st.booleans() | st.integers() | st.text() | st.floats(allow_nan=False)
KEYS = st.recursive(
    SIMPLE, lambda inner: st.tuples(inner, inner) | st.frozensets(inner, max_size=2), max_leaves=4
)
ARRAYS = arrays.arrays(
    st.sampled_from(["?", "i8", "f8", "c16"]), arrays.array_shapes(min_dims=0, min_side=0, max_side=3)
)
VALUES = st.recursive(
    SIMPLE
    | st.floats()
    | st.complex_numbers()
    | st.integers(10**5000, 10**5001)
    | ARRAYS
    | st.sets(KEYS, max_size=3),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=10,
)
WORDS = """int float complex tuple set dict uses method raised other drawing
    shape kind bytes numbers f i AAAAAAAAAAA="""
JSON = st.recursive(
    SIMPLE | st.sampled_from(WORDS.split()),
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(WORDS.split()), inner, max_size=3)
    ),
    max_leaves=12,
)
JOB = Job("f", {}, [(1,), (2,)], ("value",))


def is_same(a, b):
    if type(a) is not type(b):
        return False
    if isinstance(a, np.ndarray):
        return a.dtype == b.dtype and np.array_equal(a, b, equal_nan=True)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(is_same, a, b))
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(is_same(a[key], b[key]) for key in a)
    return a == b or repr(a) == repr(b)


def after_a_trip(value, **options):
    return decode(json.loads(json.dumps(encode(value, **options), allow_nan=False)))


@given(VALUES, st.booleans())
def test_a_value_comes_back_as_it_went_and_can_be_shown(value, readable):
    assert is_same(after_a_trip(value, readable=readable), value)
    assert all(language.show(value) for language in LANGUAGES)


def test_our_own_kinds_come_back():
    series = Series(np.eye(2), "x", (1.0, 0.0, 0.0), False, ("a", "b", "c"))
    drawing = Drawing([Axes("x", "y", [series], ((0.0, 1.0), (-np.inf, np.inf)), np.ones((1, 3)))])
    for value in (drawing, Raised("KeyError", "k", "a.py", 3, ("LookupError",)), Uses("f"), Other("a thing")):
        assert is_same(after_a_trip(value), value)


def test_subclasses_count_as_python_compares_them():
    value = [
        Counter("aa"),
        namedtuple("P", "x")(1),
        np.float32(0.5),
        np.str_("a"),
        Fraction(1, 4),
        frozenset({1}),
    ]
    assert is_same(after_a_trip(value), [{"a": 2}, (1,), 0.5, "a", 0.25, {1}])


def test_what_is_past_a_limit_is_described_and_never_sent():
    circle = []
    circle.append(circle)
    for value in (
        circle,
        np.zeros(SIZE_LIMIT + 1),
        [0] * (SIZE_LIMIT + 1),
        "a" * 20 * SIZE_LIMIT,
        object(),
        iter([]),
    ):
        assert isinstance(after_a_trip(value), Other)


@pytest.mark.parametrize(
    "stored",
    [
        json.loads("[" * (DEPTH_LIMIT + 2) + "]" * (DEPTH_LIMIT + 2)),
        encode(np.zeros(SIZE_LIMIT + 1), math.inf),
        {"shape": [10**9, 10**9, 0], "bytes": ""},
        {"shape": [10**9, 10**9, 0], "numbers": []},
        {"set": [[1]]},
    ],
    ids=["deep", "large", "empty but vast", "the same, readable", "unhashable"],
)
def test_what_is_past_a_limit_is_refused(stored):
    with pytest.raises(BadValue):
        decode(stored)


@given(JSON)
def test_any_json_is_a_value_or_is_refused(stored):
    try:
        value = decode(stored)
    except BadValue:
        return
    assert is_same(after_a_trip(after_a_trip(value)), after_a_trip(value)) or "method" in json.dumps(stored)


@given(
    st.binary() | JSON.map(lambda stored: json.dumps(stored).encode()),
    JSON,
    st.sampled_from(["values", "error"]),
)
def test_any_reply_gives_one_call_for_each_case(line, stored, field):
    reply = {"calls": [{field: stored}] * 2, "printed": "", "script": {}, "skipped": False, "stood_in": False}
    for each in (line, json.dumps(reply | {"forbidden": None}).encode()):
        assert len(read_attempt(each, JOB).calls) == len(JOB.cases)
