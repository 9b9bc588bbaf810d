"""An axis: its label, limits, scale and ticks.

The limits are fixed, since rescaling would hide the movement that a lab exists to show.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array
from ..text.formatting import format_number, generate_round_values
from ..text.language import translate
from .text_layout import measure_text

type Limits = tuple[float, float]

FONT_SIZE = 12
MAX_LINEAR_SKEW = 15  # a column's range divided by its interquartile range


@dataclass(frozen=True)
class Axis:
    label: str
    limits: Limits
    ticks: dict[float, str] | None = None  # None selects round values
    linear_width: float = 0  # if not 0, the scale is arcsinh((value − centre) / linear_width)
    centre: float = 0

    def apply_scale(self, values: Any) -> Array:
        values = np.asarray(values, dtype=float)
        return (
            np.arcsinh((values - self.centre) / self.linear_width) if self.linear_width else values
        )

    def invert_scale(self, values: Any) -> Array:
        return self.centre + self.linear_width * np.sinh(values) if self.linear_width else values

    def normalize_values(self, values: Any) -> Array:
        """Map `values` to fractions of the axis, 0 at the first limit and 1 at the second."""
        low, high = self._scaled_limits
        return (self.apply_scale(values) - low) / (high - low)

    def interpolate_values(self, fractions: Any) -> Any:
        """The inverse of `normalize_values`."""
        low, high = self._scaled_limits
        return self.invert_scale(low + np.asarray(fractions) * (high - low))

    def pick_value(self, fraction: float) -> float:
        """Return the rounded value under a pointer at `fraction` of the axis."""
        return self.round_value(self.interpolate_values(np.clip(fraction, 0, 1)))

    def round_value(self, value: float) -> float:
        """Drop the digits of `value` that are finer than about a thousandth of the axis."""
        low, high = self.interpolate_values(self.normalize_values(value) + np.array([0, 0.002]))
        return round(float(value), -math.floor(math.log10(abs(high - low) or 1e-300)))

    def compute_ticks(self, length: float, margins: Limits | None = None) -> dict[float, str]:
        """Return as many round values as fit in `length` pixels, with their labels.

        A horizontal axis passes `margins`, the pixels that a label may use beyond each end.
        """
        if self.ticks is not None:
            return self.ticks
        before, after = margins or (20, 20)
        ticks: dict[float, str] = {}
        for max_count, stride in ((7, 1), (5, 1), (4, 1), (7, 2), (7, 3), (7, 4), (14, 7)):
            values = self._generate_tick_values(max_count)
            labels, offsets = (
                np.array(_format_ticks(values)),
                self.normalize_values(values) * length,
            )
            radii = np.array(
                [measure_text(s, FONT_SIZE) / 2 + 4 if margins else 12 for s in labels]
            )
            starts, ends = offsets - radii, offsets + radii
            indices = np.flatnonzero((starts >= -before - 4) & (ends <= length + after + 4))[
                ::stride
            ]
            if np.all(starts[indices[1:]] >= ends[indices[:-1]]):
                ticks = dict(zip(values[indices].tolist(), labels[indices].tolist(), strict=True))
                if len(ticks) > 1:
                    break
        return ticks

    @cached_property
    def _scaled_limits(self) -> list[float]:
        return self.apply_scale(self.limits).tolist()

    def _generate_tick_values(self, max_count: int) -> Array:
        low, high = self.limits
        if self.linear_width:
            bins = self.interpolate_values((np.arange(max_count)[:, None] + [0, 1]) / max_count)
            return np.unique([_find_roundest_value(start, end) for start, end in bins])
        step = generate_round_values((high - low) / max_count, 3 * (high - low), (1, 2, 5))[0]
        return step * np.arange(
            math.ceil(low / step), math.floor(high / step) + 1, dtype=np.float64
        )


def create_axis(label: str, values: Array, margin: float = 0.06) -> Axis:
    """Return an axis that spans `values`: linear, or arcsinh if they are heavily skewed."""
    low, lower, upper, high = np.percentile(values, [0, 25, 75, 100]).tolist()
    if not 0 < MAX_LINEAR_SKEW * (upper - lower) < high - low:
        return Axis(label, compute_limits(values, margin))
    deciles = np.unique(np.percentile(values, np.arange(0, 101, 10)))
    start, end = deciles[np.diff(deciles).argmin() :][:2].tolist()  # the densest decile
    width = max(2 * (end - start), (upper - lower) / 30)
    low, high = Axis(label, (low, high), None, width, start).interpolate_values(
        [-margin, 1 + margin]
    )
    return Axis(translate("{label}, uneven scale", label=label), (low, high), None, width, start)


def compute_limits(values: Array, margin: float = 0.06) -> Limits:
    """Return the range of the finite `values`, padded at each end by the fraction `margin`."""
    finite = values[np.isfinite(values)]
    low, high = float(finite.min()), float(finite.max())
    padding = max(margin * (high - low), 1e-11 * abs(high)) if high > low else abs(high) / 10 or 1
    return low - padding, high + padding


def _find_roundest_value(low: float, high: float) -> float:
    if low <= 0 <= high:
        return 0
    if high < 0:
        return -_find_roundest_value(-high, -low)
    steps = generate_round_values((high - low) / 10, high, (1,))
    return next(value for step in steps[::-1] if (value := math.ceil(low / step) * step) <= high)


def _format_ticks(values: Array) -> list[str]:
    largest = np.abs(values).max(initial=0) or 1
    digits = max(4, 2 + int(np.log10((np.abs(values[1:]) / np.diff(values)).max(initial=1))))
    if digits == 4 and not 1e-3 < largest < 1e6:
        parts = [f"{value:.3e}".split("e") for value in values]
        return [f"{format_number(float(a))}e{int(b)}" if float(a) else "0" for a, b in parts]
    separator = "," if largest >= 1e4 else ""  # a year takes no comma
    return [format_number(value, digits).replace(",", separator) for value in values]
