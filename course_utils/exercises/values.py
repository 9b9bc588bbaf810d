"""Conversion, comparison and formatting of the values that functions take and return."""

import reprlib
import textwrap
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Array

RELATIVE_TOLERANCE = 1e-6
ABSOLUTE_TOLERANCE = 1e-9


def convert_results(returned: Any, count: int) -> list[Array]:
    """Return `count` arrays, or raise TypeError or ValueError if `returned` holds anything else."""
    values = [returned] if count == 1 else returned
    # A generator may never end, so only a value of known length is iterated.
    if not isinstance(values, tuple | list | np.ndarray) or len(values) != count:
        raise TypeError(f"expected {count} values, not {format_value(returned)}")
    return [_convert_value(value) for value in values]


def _convert_value(value: Any) -> Array:
    is_numeric = isinstance(value, tuple | list | Real) or hasattr(value, "__array__")
    array = np.asarray(value if is_numeric else None)
    # astype(float) would accept the string "3.0" and None.
    if array.dtype.kind not in "biuf" and not all(isinstance(item, Real) for item in array.flat):
        raise TypeError(f"expected a number or an array of numbers, not {format_value(value)}")
    return array.astype(int if array.dtype.kind in "biu" else float)


def get_shape(value: Any) -> tuple[int, ...]:
    """Return the shape of an array, the length of a list as a 1-tuple, or else ()."""
    return (len(value),) if isinstance(value, list) else getattr(value, "shape", ())


def take_snapshot(value: Any) -> object:
    """Return an immutable record of `value`, which differs once `value` is modified in place."""
    return (value.shape, value.tobytes()) if isinstance(value, np.ndarray) else repr(value)


def are_arrays_close(
    actual: Sequence[Array], expected: Sequence[Array], tolerance: float = RELATIVE_TOLERANCE
) -> bool:
    """Return whether each pair has one shape, and |a − e| ≤ `tolerance` × |e| + 1e-9 throughout."""
    return len(actual) == len(expected) and all(
        one.shape == other.shape
        and np.isclose(one, other, tolerance, ABSOLUTE_TOLERANCE, equal_nan=True).all()
        for one, other in zip(actual, expected, strict=True)
    )


class _ValueFormatter(reprlib.Repr):
    """Abbreviates long values. At 7 digits, two numbers that are not close never look equal."""

    def repr1(self, x: Any, level: int) -> str:
        value = x.tolist() if isinstance(x, np.ndarray | np.generic) else x
        return super().repr1(float(f"{value:.7g}") if isinstance(value, float) else value, level)


def format_value(value: Any) -> str:
    text = _ValueFormatter(maxlist=14, maxother=80, fillvalue="…").repr(value)
    return textwrap.shorten(text, width=200, placeholder=" …")


def format_assignments(names: Iterable[str], values: Iterable[Any]) -> str:
    """Return text such as "w = 2.0, b = 1.0"."""
    pairs = zip(names, values, strict=False)
    return ", ".join(f"{name} = {format_value(value)}" for name, value in pairs)
