"""Each check passes what it should, on any data, and fails what is a little off."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader import AnyOrder, Close, Exact, Indices, Plot, Satisfies, Target, Thinned, Unrolled, UpToSign
from grader.checks import CHECKS
from grader.values.kinds import Axes, Drawing, Other, Series

SEEDS = st.integers(0, 2**32).map(np.random.default_rng)
SIZES = st.integers(2, 8)
PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner) | st.dictionaries(st.integers(0, 2), inner),
    max_leaves=5,
)
ANYTHING = (
    PLAIN
    | st.floats()
    | st.just(Other("a thing"))
    | arrays.arrays(st.sampled_from("?ldD"), arrays.array_shapes(min_dims=0, min_side=0, max_side=3))
)


def passes(check, got, expected, *arguments):
    return check.flaw(got, Target(check.expect(expected, arguments), arguments)) is None


def drawn(*series, bars=()):
    return Drawing([Axes("", "", list(series), bars=np.reshape(bars, (-1, 3)))])


@given(SEEDS, SIZES, st.integers(-200, 200), st.sampled_from([1, 1j]))
def test_close_is_relative_at_any_scale_and_finds_the_place(rng, size, power, unit):
    right = rng.uniform(1, 2, size) * 10.0**power * unit
    assert passes(Close(1e-6), (right * (1 + 1e-7)).reshape(-1, 1), right)
    assert not passes(Close(1e-6), 0 * right, right)
    wrong, place = right.copy(), rng.integers(size)
    wrong[place] *= 1 + 1e-5
    assert Close(1e-6).flaw(wrong, Target(right)).path == (place,)


@given(PLAIN, PLAIN)
def test_plain_values_are_compared_as_python_compares_them(a, b):
    for check in (Close(), Exact()):
        assert passes(check, a, a)
        assert passes(check, a, b) == (a == b)


def test_floats_have_the_tolerance_wherever_they_are():
    assert passes(Close(), {"a": [(0.1 + 0.2, {0.1 + 0.2})]}, {"a": [(0.3, {0.3})]})
    assert not passes(Exact(), [0.1 + 0.2], [0.3])
    assert not passes(Close(), 1e10 + 1, 10**10)
    assert not passes(Close(), np.array([np.nan]), np.array([1.0]))
    assert Close().flaw({"a": [1, 2]}, Target({"a": [1, 3]})).path == ("a", 1)


@given(SEEDS, SIZES)
def test_indices_are_exact_and_one_higher_in_octave(rng, size):
    right, convention = rng.integers(10**9, size=size), Indices().convention
    assert passes(Indices(), convention.from_octave(right + 1.0, ()), right)
    assert not passes(Indices(), right + np.eye(size)[0], right)


@given(SEEDS, SIZES, SIZES)
def test_up_to_sign_allows_columns_to_flip_but_not_entries_or_their_order(rng, rows, columns):
    right = rng.uniform(1, 2, (rows, columns)) * rng.choice([-1, 1], (rows, columns))
    flipped = right * rng.choice([-1, 1], columns)
    assert passes(UpToSign(), flipped, right) and passes(UpToSign(), -right[:, :1], right[:, 0])
    assert not passes(UpToSign(), flipped[:, ::-1], right)
    flipped[0, 0] *= -1
    assert not passes(UpToSign(), flipped, right)


@given(SEEDS, SIZES, st.lists(PLAIN, max_size=5))
def test_any_order_counts_each_row_or_item(rng, size, items):
    right = rng.integers(3, size=(size, 2)) + 0.5
    assert passes(AnyOrder(), rng.permutation(right) + rng.uniform(-1e-10, 1e-10, right.shape), right)
    assert not passes(AnyOrder(), right[[*range(size), 0]], np.vstack([right, [9, 9]]))
    assert passes(AnyOrder(), [items[n] for n in rng.permutation(len(items))], items)
    assert not passes(AnyOrder(), [*items, "twice", "twice"], [*items, "twice", "once!"])


@given(st.floats(0.1, 1e6))
def test_satisfies_takes_any_answer_that_meets_the_rule(a):
    check = Satisfies(lambda x, a: abs(x * x - a) < 1e-9 * a, "x squared is a")
    root = np.array(a**0.5)
    assert passes(check, -root.reshape(1, 1), root, a)
    assert not passes(check, root + 1, root, a) and not passes(check, "text", root, a)


@given(SEEDS, st.integers(3, 60), st.integers(1, 60))
def test_thinned_takes_one_column_at_any_stride(rng, steps, stride):
    right = rng.uniform(size=(steps, 2))
    assert passes(Thinned(0), right, right) and passes(Thinned(0), right[::stride, 0], right)
    assert not passes(Thinned(0), right[::stride, 1], right) and not passes(Thinned(0), right[1:, 0], right)


@given(SEEDS, SIZES)
def test_points_must_all_be_there_and_no_others(rng, count):
    check, points = Plot(lambda points: [points]), rng.uniform(size=(count, 2))

    def is_right(shown):
        return passes(check, drawn(Series(shown, "x", (1, 0, 0), False)), None, points)

    assert is_right(rng.permutation(points))
    assert not any(map(is_right, (points[1:], np.vstack([points, [2, 2]]), points[:, ::-1])))


@given(SEEDS, st.integers(40, 300))
def test_a_line_may_be_sampled_anywhere_but_must_take_the_course(rng, count):
    def curve(x):
        return np.column_stack([x, np.sin(x)])

    def is_right(x, joined=True):
        check = Plot(lines=lambda: [curve(np.linspace(0, 6, 100))], tolerance=0.01)
        return passes(check, drawn(Series(curve(x), "", (0, 0, 0), joined)), None)

    x = np.linspace(0, 6, count)
    assert is_right(x) and is_right(x[::-1])
    assert not any([is_right(x[: count // 2]), is_right(rng.permutation(x)), is_right(x, joined=False)])


@given(SEEDS, SIZES, st.booleans())
def test_a_histogram_may_have_any_bins(rng, bins, density):
    values = rng.normal(size=50)

    def is_right(counted, **options):
        heights, edges = np.histogram(counted, bins, density=density)
        bars = np.column_stack([edges[:-1], edges[1:], heights])
        return passes(Plot(histogram=lambda v: v, **options), drawn(bars=bars), None, values)

    assert is_right(values) and is_right(values, bins=bins)
    assert not any([is_right(values[1:]), is_right(abs(values) + 5), is_right(values, bins=bins + 1)])


@given(SEEDS, SIZES, SIZES)
def test_unrolling_goes_both_ways(rng, rows, columns):
    A, B = rng.uniform(size=(rows, columns)), rng.uniform(size=(columns, 3))
    convention = Unrolled(lambda: [A.shape, B.shape])
    ours, theirs = (np.append(A.ravel(order), B.ravel(order)) for order in "CF")
    assert np.array_equal(convention.to_octave(ours, ()), theirs)
    assert np.array_equal(convention.from_octave(theirs[:, None], ()), ours)


@pytest.mark.parametrize("kind", CHECKS)
@given(got=ANYTHING)
def test_no_check_is_upset_by_what_comes_back(kind, got):
    arguments = {Plot: [lambda: [np.eye(2)]], Satisfies: [lambda x: x.min() == 7.25, "it is"], Thinned: [0]}
    check = kind(*arguments.get(kind, ()))
    assert not passes(check, got, np.full((2, 2), 7.25))
