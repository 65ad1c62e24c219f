"""Values as JSON. A child may send anything, so decoding checks every type and keeps within limits.

docs/formats.md has the format.
"""

import binascii
import math
import numbers
from collections.abc import Iterator, Mapping, Set
from typing import Any, TypeVar

import numpy as np

from grader.values.kinds import UNLIMITED, Axes, Drawing, Method, Other, Raised, Series, Uses, Value

SIZE_LIMIT = 100_000  # numbers and other items in one result
DEPTH_LIMIT = 50
TEXT_LIMIT = 2_000  # characters in a label or an error
CHARACTERS_PER_ITEM = 10
MOST_READABLE = 1_000  # numbers in an array that is written out as a list
LARGEST_PLAIN_INTEGER = 2**63  # Python refuses to read very long decimals
ARRAY_TYPES = {"b": "?", "i": "<i8", "u": "<i8", "f": "<f8", "c": "<c16"}

T = TypeVar("T")


class BadValue(ValueError):
    """It is not a value, or it is past a limit."""


def encode(value: Value, limit: float = SIZE_LIMIT, readable: bool = False) -> Any:
    """`readable` writes small arrays as lists of numbers, which is slower than as bytes."""
    try:
        return _Encoder(limit, readable).encode(value, 0)
    except BadValue as problem:
        return {"other": f"a {type(value).__name__} that is {problem}"}


def decode(stored: Any, limit: float = SIZE_LIMIT) -> Value:
    """Raises BadValue for anything that `encode` could not have made."""
    try:
        return _Decoder(limit).decode(stored, 0)
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
        raise BadValue(str(error)) from error


def normal(value: Value) -> Value:
    """A copy of `value`, as it would be after a trip to a child and back."""
    return decode(encode(value, math.inf), math.inf)


def only(kind: type[T], value: Any) -> T:
    if not isinstance(value, kind):
        raise BadValue(f"not a {kind.__name__}")
    return value


def short_text(value: Any) -> str:
    return only(str, value)[:TEXT_LIMIT]


class _Limited:
    def __init__(self, limit: float) -> None:
        self._room = limit

    def _count(self, items: int, depth: int = 0) -> None:
        self._room -= items
        if self._room < 0:
            raise BadValue("too large")
        if depth > DEPTH_LIMIT:
            raise BadValue("nested too deeply")


class _Encoder(_Limited):
    def __init__(self, limit: float, readable: bool) -> None:
        super().__init__(limit)
        self._readable = readable

    def encode(self, value: Value, depth: int) -> Any:
        if isinstance(value, np.ndarray) and value.dtype.kind in ARRAY_TYPES:
            self._count(value.size, depth)
            return self._array(value)
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        self._count(1 + _bulk(value), depth)
        if value is None or isinstance(value, bool | str):
            return value
        if isinstance(value, numbers.Number):
            return _number(value)
        return self._compound(value, depth + 1)

    def _compound(self, value: Value, depth: int) -> Any:
        def each(items: Any) -> list[Any]:
            return [self.encode(item, depth) for item in items]

        match value:
            case Uses(part):
                return {"uses": part}
            case Method():
                return {"method": [value.name, *each(value.arguments)]}
            case Raised():
                return {"raised": [*value[:4], list(value.bases)]}
            case Other(description):
                return {"other": description}
            case Drawing(axes):
                return {"drawing": list(map(self._axes, axes))}
            case list():
                return each(value)
            case tuple():
                return {"tuple": each(value)}
            case Set():
                return {"set": each(value)}
            case Mapping():
                return {"dict": [each(pair) for pair in value.items()]}
        kind = "generator or iterator" if isinstance(value, Iterator) else type(value).__name__
        return {"other": f"a {kind}"}

    def _array(self, array: np.ndarray) -> dict[str, Any]:
        kind = array.dtype.kind.replace("u", "i")
        array = np.asarray(array, ARRAY_TYPES[kind])
        stored: dict[str, Any] = {"shape": list(array.shape), "kind": kind}
        if self._readable and kind != "c" and array.size <= MOST_READABLE:
            return stored | {"numbers": [n if math.isfinite(n) else str(n) for n in array.ravel().tolist()]}
        return stored | {"bytes": binascii.b2a_base64(array.tobytes(), newline=False).decode()}

    def _axes(self, axes: Axes) -> dict[str, Any]:
        series = [each._asdict() | {"points": self._array(each.points)} for each in axes.series]
        self._count(sum(each.points.size for each in axes.series) // 10)
        limits = [[] if ends == UNLIMITED else list(ends) for ends in axes.limits]
        return axes._asdict() | {"series": series, "limits": limits, "bars": self._array(axes.bars)}


def _bulk(value: Value) -> int:
    """What a long text or a long integer counts for."""
    if isinstance(value, str):
        return len(value) // CHARACTERS_PER_ITEM
    return value.bit_length() // 64 if isinstance(value, int) else 0


def _number(number: Any) -> Any:
    if isinstance(number, numbers.Integral):
        return int(number) if abs(int(number)) < LARGEST_PLAIN_INTEGER else {"int": hex(int(number))}
    if isinstance(number, complex | np.complexfloating):
        return {"complex": [repr(float(number.real)), repr(float(number.imag))]}
    try:
        real = float(number)  # a Fraction or Decimal too
    except (TypeError, ValueError, OverflowError):
        return {"other": f"a {type(number).__name__}"}
    return real if math.isfinite(real) else {"float": str(real)}


class _Decoder(_Limited):
    def decode(self, stored: Any, depth: int) -> Value:
        if isinstance(stored, dict) and "shape" in stored:
            array = _array(stored)
            self._count(array.size, depth)
            return array
        self._count(1, depth)
        if isinstance(stored, list):
            return [self.decode(item, depth + 1) for item in stored]
        if isinstance(stored, dict):
            ((tag, content),) = stored.items()
            stored = self._tagged(tag, content, depth + 1)
        self._count(_bulk(stored))
        return stored

    def _tagged(self, tag: str, content: Any, depth: int) -> Value:
        def each(items: Any) -> list[Value]:
            return [self.decode(item, depth) for item in only(list, items)]

        match tag:
            case "int":
                return int(content, 16)
            case "float":
                return float(content)
            case "complex":
                real, imaginary = map(float, content)
                return complex(real, imaginary)
            case "tuple":
                return tuple(each(content))
            case "set":
                return set(map(_hashable, each(content)))
            case "dict":
                return {_hashable(key): value for key, value in map(each, only(list, content))}
            case "uses":
                return Uses(only(str, content))
            case "method":
                return Method(only(str, content[0]), *each(content[1:]))
            case "raised":
                *texts, line, bases = content
                kind, text, file = map(short_text, texts)
                return Raised(kind, text, file, only(int, line), tuple(map(short_text, bases[:50])))
            case "other":
                return Other(short_text(content))
            case "drawing":
                return Drawing(list(map(self._axes, content[:50])))
        raise BadValue(f"unknown tag {tag[:20]!r}")

    def _axes(self, stored: Any) -> Axes:
        across, up = (
            (min(map(float, ends)), max(map(float, ends))) if ends else UNLIMITED for ends in stored["limits"]
        )
        series = list(map(_series, stored["series"][:500]))
        self._count(sum(each.points.size for each in series) // 10)
        labels = short_text(stored["xlabel"]), short_text(stored["ylabel"])
        return Axes(*labels, series, (across, up), _table(stored["bars"], 3))


def _hashable(value: Value) -> Value:
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(_hashable, value)) if type(value) is tuple else value


def _array(stored: Any) -> np.ndarray:
    kind = ARRAY_TYPES[stored.get("kind", "f")]
    shape = [only(int, length) for length in stored["shape"]]
    if math.prod(filter(None, shape)) > 1 << 31:  # even an empty array takes time in proportion to its shape
        raise BadValue("too large")
    if "numbers" in stored:
        return np.array(stored["numbers"], kind).reshape(shape)
    return np.frombuffer(binascii.a2b_base64(stored["bytes"]), kind).reshape(shape).copy()


def _table(stored: Any, columns: int) -> np.ndarray:
    return _array(stored).real.astype(float).reshape(-1, columns)


def _series(stored: Any) -> Series:
    red, green, blue = (min(1.0, max(0.0, float(share))) for share in stored["color"])
    face, edge, size = map(short_text, stored["traits"])
    marker, joined = short_text(stored["marker"]), only(bool, stored["joined"])
    return Series(_table(stored["points"], 2), marker, (red, green, blue), joined, (face, edge, size))
