"""Validators for settings. Each returns the value, or raises a ValueError that names it."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Array
from ..features import SCALINGS
from ..text.formatting import format_list
from ..text.language import translate
from . import limits
from .containers import list_fields


def validate_learning_rate(value: Any) -> float:
    if _is_finite_number(value) and value > 0:
        return float(value)
    raise ValueError(translate("alpha must be a number above 0, not {value!r}.", value=value))


def validate_penalty(value: Any) -> float:
    return validate_range("lam", 0, limits.MAX_MAGNITUDE, value)


def validate_threshold(value: Any) -> float:
    if _is_finite_number(value) and 0 < value < 1:
        return float(value)
    raise ValueError(translate("threshold must lie between 0 and 1, not {value!r}.", value=value))


def validate_iterations(value: Any) -> int:
    return validate_integer("iterations", 0, limits.MAX_ITERATIONS, value)


def validate_degree(value: Any) -> int:
    return validate_integer("degree", 1, limits.MAX_TERMS, value)


def validate_range(name: str, minimum: float, maximum: float, value: Any) -> float:
    if _is_finite_number(value) and minimum <= value <= maximum:
        return float(value)
    raise ValueError(
        translate(
            "{name} must be a number from {minimum:g} to {maximum:g}, not {value!r}.",
            name=name,
            minimum=minimum,
            maximum=maximum,
            value=value,
        )
    )


def validate_integer(name: str, minimum: int, maximum: int, value: Any) -> int:
    if _is_finite_number(value) and value == int(value) and minimum <= value <= maximum:
        return int(value)
    raise ValueError(
        translate(
            "{name} must be an integer from {minimum:,} to {maximum:,}, not {value!r}.",
            name=name,
            minimum=minimum,
            maximum=maximum,
            value=value,
        )
    )


def validate_scaling(value: Any) -> str:
    if isinstance(value, str) and value in SCALINGS:
        return value
    raise ValueError(
        translate(
            "scaling must be one of {names}, not {value!r}.",
            names=format_list(SCALINGS),
            value=value,
        )
    )


def validate_start(value: Any, n: int, names: Sequence[str] = ()) -> tuple[Array, float]:
    """Return `value` as (w, b). A labelled w, such as a Series, is matched to any `names`."""
    match value:
        case (w, b) if names and (fields := {str(key): cell for key, cell in list_fields(w)}):
            if sorted(fields) == sorted(names):
                value = [fields[name] for name in names], b
            elif list(fields) != list(map(str, range(n))):  # pandas' default index names nothing
                raise ValueError(
                    translate(
                        "start needs a weight for each of {expected}, but has {actual}. "
                        "To match them by position, pass plain numbers, as from .to_numpy().",
                        expected=format_list(names),
                        actual=format_list(fields),
                    )
                )
    with suppress(TypeError, ValueError, OverflowError):
        w, b = convert_parameters(value, n)
        if np.abs(np.append(w, b)).max() <= limits.MAX_MAGNITUDE:
            return w, b
    raise ValueError(
        translate(
            "start must be a pair (w, b) of finite values, with w of length {n}, not {value!r}.",
            n=n,
            value=value,
        )
    )


def convert_parameters(value: Any, n: int) -> tuple[Array, float]:
    """Copy a pair into an array of shape (n,) and a float, or raise TypeError or ValueError."""
    w, b = value
    return np.array(w, dtype=float).reshape(n), float(np.asarray(b).item())


def _is_finite_number(value: Any) -> bool:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and abs(value) <= sys.float_info.max
