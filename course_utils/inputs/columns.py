"""Conversion of one column to floats or class labels, with errors that name the invalid rows."""

import json
import re
from contextlib import suppress
from itertools import count
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array
from ..text.formatting import format_list
from ..text.language import join_sentences, mark_for_translation, translate, translate_plural
from . import limits
from .containers import Column

MISSING_VALUE_TEXTS = {"None", "<NA>", "NaT", "nan"}
MAX_MISSING_VALUE_MARKS = 5
MAX_CATEGORIES = 20
DROPNA_REMEDY = mark_for_translation("Fill them in, or drop those rows with .dropna().")


def convert_to_floats(column: Column, name: str, *, is_feature: bool = True) -> Array:
    """Return `column` as float64, or raise ValueError unless every value is in range."""
    values = column.values
    if values.dtype.kind not in "biuf":
        parsed = np.array([_parse_number(value) for value in values], object)
        is_text = np.equal(parsed, np.array(None))
        remedy = _suggest_text_remedy(column, name, is_text, is_feature)
        reject_rows(column, name, is_text, translate("a value that is not a number"), remedy)
        values = parsed
    floats = values.astype(float, copy=False)
    if not np.abs(floats).max() <= limits.MAX_MAGNITUDE:
        reject_rows(
            column, name, np.isnan(floats), translate("a missing value"), translate(DROPNA_REMEDY)
        )
        is_too_large = np.abs(floats) > limits.MAX_MAGNITUDE
        reject_rows(column, name, is_too_large, translate("a value beyond ±1e100"))
    return floats


def find_classes(column: Column, name: str) -> NDArray[Any]:
    """Return the sorted distinct labels of `column`, or raise ValueError if one is missing."""
    values = column.values if column.values.dtype == object else np.unique(column.values)
    rows = dict(zip(values.tolist(), count(), strict=False))
    if any(map(_is_missing_label, rows)):
        is_missing = np.array([_is_missing_label(value) for value in column.values])
        reject_rows(column, name, is_missing, translate("no label"), translate(DROPNA_REMEDY))
    labels = sorted(rows, key=lambda x: (0, x) if isinstance(x, Real) else (1, str(x)))
    # pandas stores an integer column as floats if it ever had a missing value.
    if all(
        isinstance(label, float) and label.is_integer() and abs(label) < 1e15 for label in labels
    ):
        return np.array(labels, int)
    return values[[rows[label] for label in labels]]


def reject_rows(
    column: Column, name: str, is_invalid: NDArray[np.bool_], fault: str, remedy: str = ""
) -> None:
    """Raise ValueError with the index and the value of the rows where `is_invalid`, if any."""
    if len(rows := np.flatnonzero(is_invalid)):
        index = range(len(is_invalid)) if column.row_labels is None else list(column.row_labels)
        message = translate_plural(
            "Column {name!r} has {fault} in {count:,} row, at index {rows}: {values}.",
            "Column {name!r} has {fault} in {count:,} rows, at index {rows}: {values}.",
            len(rows),
            name=name,
            fault=fault,
            rows=format_list(index[row] for row in rows),
            values=format_list({str(value): value for value in column.values[rows]}.values(), 3),
        )
        raise ValueError(join_sentences(message, remedy))


def _parse_number(value: Any) -> float | None:
    """Return `value` as a float, nan if it is missing, or None if it is not a number."""
    if _is_missing(value):
        return np.nan
    # Parsing the text keeps dates and complex numbers from passing as floats.
    with suppress(ValueError):
        return float({"True": "1", "False": "0"}.get(str(value), str(value)))
    return None


def _is_missing(value: Any) -> bool:
    return not isinstance(value, str) and str(value) in MISSING_VALUE_TEXTS


def _is_missing_label(value: Any) -> bool:
    return _is_missing(value) or value in (np.inf, -np.inf)


def _suggest_text_remedy(
    column: Column, name: str, is_text: NDArray[np.bool_], is_feature: bool
) -> str:
    """Return the call that handles missing-value marks or categories, or "" for other text."""
    if not all(isinstance(value, str) for value in column.values[is_text]):
        return ""
    texts = list(dict.fromkeys(column.values[is_text]))
    has_numbers = not all(map(_is_missing, column.values[~is_text]))
    has_digits = re.search(r"\d", "".join(texts))
    if has_numbers and not has_digits and len(texts) <= MAX_MISSING_VALUE_MARKS:
        call = column.attrs.get("call", "read_table(...)").removesuffix(")")
        marks = json.dumps([*column.attrs.get("na_values", []), *texts], ensure_ascii=False)
        return translate(
            "If that marks a missing value, read the file with {call}, then use .dropna().",
            call=f"{call}, na_values={marks})",
        )
    # Distinct texts with digits, such as "3 kg", are measurements and not categories.
    max_categories = min(MAX_CATEGORIES, is_text.sum() / (2 if has_digits else 1))
    if is_feature and not has_numbers and len(texts) <= max_categories:
        # Without dummy_na, a missing value would get the encoding of the first category.
        options = "drop_first=True" if is_text.all() else "drop_first=True, dummy_na=True"
        return translate(
            "To use its categories as 0/1 columns, pass {call}.",
            call=f"pd.get_dummies(X, columns=[{name!r}], {options})",
        )
    return ""
