"""A model as text, in the names and units of its data."""

import unicodedata
from collections import Counter

import numpy as np

from ..arrays import Array
from ..features import list_term_factors
from ..inputs import Dataset
from ..text.formatting import format_number
from ..text.language import translate
from .objective import Objective

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
RIGHT_TO_LEFT_CLASSES = {"R", "AL", "AN", "RLE", "RLO", "RLI"}


def format_equation(objective: Objective, w: Array, b: float) -> str:
    """Format the model with `Fit.w` and `Fit.b`, omitting terms past about one line."""
    dataset, scaler = objective.dataset, objective.features.inputs
    symbols = names = [_format_name(dataset, name) for name in dataset.names]
    definitions, digits = [], _count_required_digits(dataset)
    if scaler and objective.scaling != "none":
        symbols = [f"u{j + 1}".translate(SUBSCRIPTS) for j in range(len(names))]
        symbols = symbols if len(names) > 1 else ["u"]
        definitions = [
            f"{symbol} = ({name} {_format_signed(-centre, digits)}) / {format_number(scale)}"
            for symbol, name, centre, scale in zip(
                symbols, names, scaler.centre, scaler.scale, strict=True
            )
        ]
    max_terms = 5 if definitions else 12
    term_count = len(w) if len(w) <= max_terms else max_terms - 2
    factors = list_term_factors(len(symbols), objective.features.degree)
    total = format_number(b, digits) + "".join(
        f" {_format_signed(w[j], digits)}·{_format_term(factors[j], symbols)}"
        for j in range(term_count)
    )
    if term_count < len(w):
        total += translate(" + … ({count} terms)", count=len(w))
    target = _format_name(dataset, dataset.target)
    text = (
        f"P({target} = {_format_name(dataset, str(dataset.classes[1]))}) = g({total})"
        if dataset.has_classes
        else f"{target} = {total}"
    )
    if definitions:
        return translate(
            "{equation}, where {symbols}", equation=text, symbols=", ".join(definitions)
        )
    return text


def _format_name(dataset: Dataset, name: str) -> str:
    """Return the title of `name`. Right-to-left text is isolated, or it would reorder the terms."""
    title = dataset.get_title(name)
    if RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, title)):
        return title
    return f"\N{FIRST STRONG ISOLATE}{title}\N{POP DIRECTIONAL ISOLATE}"


def _format_signed(value: float, digits: int) -> str:
    return f"{'−' if value < 0 else '+'} {format_number(abs(value), digits)}"


def _format_term(factors: tuple[int, ...], symbols: list[str]) -> str:
    return "·".join(
        symbols[j] + (str(power).translate(SUPERSCRIPTS) if power > 1 else "")
        for j, power in Counter(factors).items()
    )


def _count_required_digits(dataset: Dataset) -> int:
    """Return 4 digits, plus those lost when b cancels w·x for columns far from zero."""
    bounds = np.array([[column.min(), column.max()] for column in (*dataset.X.T, dataset.y)])
    ranges = np.ptp(bounds, axis=1)
    offsets = np.abs(bounds).max(axis=1) / np.where(ranges, ranges, np.inf)
    return min(15, 4 + int(np.log10(max(1, offsets.max()))))
