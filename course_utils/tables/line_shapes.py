"""Classification of a file's opening lines as titles, possible headers and data rows."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Array
from .cells import compute_label_shape, is_number, is_sole_exception, is_word

type Rows = dict[int, list[str]]  # stripped cells by 1-based line number, without blank lines

MAX_METADATA_LINES = 10
# Usual names for a column of labels.
LABEL_NAME = re.compile(
    r"(?i)(.*[ _])?(name|id)|(label|sample|subject|group|class|category|type|item|product|date|time"
    r"|month|quarter|period|site|station|town|city|region|state|country|species|gene|treatment"
    r"|nom|nombre|naam|datum|fecha|probe|gruppe|stadt|land|ville|pays|país|ciudad|имя|дата"
    r"|名称|姓名|编号|样品|日期|地区|城市|名前)"
)


def classify_lines(
    rows: Rows, width: int, markers: Iterable[object]
) -> tuple[list[int], int, list[int], list[int], list[int]]:
    """Classify `rows` against a table of `width` columns, in which `markers` are not words.

    Returns
    -------
    numeric : indices of the columns that hold numbers
    first_data : the first line with numbers, and no words, in those columns
    spanning : the lines that have the shape of a row
    names : the spanning lines that could be a header of words
    titles : the lines above `first_data` with a word, and no number in a numeric column
    """
    lines, lengths = np.array(list(rows)), np.array(list(map(len, rows.values())))
    cells = np.array([(row + [""] * (width + 1))[: width + 1] for row in rows.values()], object)
    filled, numbers = cells != "", np.vectorize(is_number, [bool])(cells)
    textual = np.vectorize(cache(is_word), [bool])(np.where(numbers, "", cells)) & ~np.isin(
        cells, list(map(str, markers))
    )

    # Columns are judged on the lines that have the table's width and, if any do, a number.
    is_body = (lengths == width) & (numbers.any(axis=1) | ~numbers[lengths == width].any())
    is_numeric = numbers[is_body].sum(axis=0) >= np.maximum(textual[is_body].sum(axis=0), 1)
    dense = np.flatnonzero(filled[is_body].mean(axis=0) > 0.5)
    has_number = numbers[:, is_numeric].any(axis=1)
    has_word = textual[:, is_numeric | ~is_numeric.any()].any(axis=1)

    # A line spans the table if it is more than a key and a value, and fills the dense numeric
    # columns. The first column is exempt, because pandas gives its index no name.
    is_wide = filled[:, dense[:3].max(initial=0) :].any(axis=1) & (
        lengths > np.flatnonzero(filled[is_body].any(axis=0))[-1]
    )
    spans = is_wide & filled[:, dense[1:][is_numeric[dense[1:]]]].all(axis=1) & ~filled[:, width]
    first_data = (
        lines[is_wide & has_number & ~has_word].min(initial=lines[-1] + 1)
        if is_numeric.any()
        # In a table of words, only its position shows the header.
        else lines[spans | filled[:, width]].min(initial=lines[-1]) + 1
    )

    # Export details can look like data, so the header may also follow an early blank line.
    is_early = np.arange(len(lines)) < min(MAX_METADATA_LINES, len(lines) / 2) * is_numeric.any()
    is_candidate = (lines < first_data) | (is_early & ~np.isin(lines - 1, lines))
    return (
        np.flatnonzero(is_numeric).tolist(),
        int(first_data),
        lines[spans].tolist(),
        lines[is_candidate & spans & has_word & ~has_number].tolist(),
        lines[(lines < first_data) & textual.any(axis=1) & ~has_number].tolist(),
    )


def has_header_traits(table: list[list[str]], numeric: list[int]) -> bool:
    """Return whether the first row, despite its numbers, has a trait of names that the rest lack.

    The traits are years, a progression such as 1, 2, 3, round numbers in order such as 10, 20, 50,
    whole numbers above fractions, outliers, and a first cell unlike the rest.
    """
    values: Any = pd.to_numeric(
        [cells[j].replace(",", ".") for cells in table for j in numeric], errors="coerce"
    ).reshape(len(table), -1)
    is_whole, first = (values % 1 == 0).all(axis=1), values[:, 0]
    is_ordered = np.abs(np.sign(np.diff(values)).sum(axis=1)) == max(len(numeric) - 1, 1)
    is_rarely_whole = len(numeric) > 1 and np.mean(values[1:] % 1 == 0) < 0.15
    traits = [
        is_whole & ((values >= 1900) & (values <= 2100)).all(axis=1),
        is_ordered & (np.diff(values) == 1).all(axis=1) & ((first <= numeric[0]) | (first > 999)),
        # Two numbers are always in order, so without a label they need more than that.
        is_ordered & (values == values.round(1)).all(axis=1) & (len(table[0]) > 2),
        is_ordered & (values % 5 == 0).all(axis=1),
        is_ordered & (len(numeric) > 2) & (np.diff(values, 2) == 0).all(axis=1),
        is_ordered & (len(numeric) > 2) & (values[:, 1:] == 2 * values[:, :-1]).all(axis=1),
        is_whole & ~is_whole[1:].any() & (is_ordered | is_rarely_whole),
    ]
    labels = [cells[0] for cells in table]
    shapes = list(map(compute_label_shape, labels))
    is_label_unusual = (
        (is_sole_exception(shapes) and (len(set(shapes)) == 2 or labels[0].isalpha()))
        or (is_sole_exception(labels) and len(labels) > 20)
        or (labels.count(labels[0]) == 1 and LABEL_NAME.fullmatch(labels[0]))
    )
    return bool(
        any(trait[0] and 2 * trait[1:].sum() < len(table) - 1 for trait in traits)
        or (len(numeric) > 1 and is_outlier(values[0], values[1:], 2).all())
        or (0 not in numeric and is_label_unusual)
    )


def is_outlier(row: Array, data: Array, factor: float) -> NDArray[np.bool]:
    """Return whether each cell of `row` is over `factor` ranges outside its column of `data`."""
    low, high = np.nanmin(data, axis=0), np.nanmax(data, axis=0)
    distances = np.maximum(low - row, row - high)
    return (distances > factor * (high - low)) & (high > low) & (len(data) > 3)
