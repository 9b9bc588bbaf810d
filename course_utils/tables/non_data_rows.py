"""Refusal of a parsed table that still has notes, units or summaries among its rows."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Array
from ..text.language import translate
from .cells import SAMPLE_SIZE, SAMPLE_WIDTH, compute_label_shape, is_sole_exception, is_word
from .line_shapes import is_outlier
from .options import MAX_LISTED_LINES, ReadOptions, build_line_error
from .summaries import NOTE_WORD, find_summary_rows

RECENT_YEARS = range(1990, 2040)


def require_data_rows(table: pd.DataFrame, options: ReadOptions) -> None:
    """Raise ValueError for rows of `table`, indexed by line number, that may not be data."""
    mixed = table.loc[:, table.dtypes == np.dtype(object)]  # numbers, with words among them
    values = pd.concat(
        [table.select_dtypes("number"), mixed.apply(pd.to_numeric, errors="coerce")], axis="columns"
    ).to_numpy(float)
    if not (has_number := ~np.isnan(values).all(axis=1)).any():
        return
    texts = table.select_dtypes(exclude=["number", "bool"])
    cells: Any = mixed[~has_number].stack().dropna().astype(str)
    tokens = cells[cells.map(is_word).astype(bool)]
    notes = set() if has_number.all() else _find_notes(texts, has_number, {*tokens.index.unique(0)})
    if lines := tokens.index.unique(0).tolist():
        # Notes and repeats of the header are listed before rows that may be data.
        certain = {line for (line, name), word in tokens.items() if line in notes or word == name}
        listed = _select_cells(table, sorted(certain or lines)[:MAX_LISTED_LINES])
        as_data = options.suggest_markers(tokens[list(listed)].unique())
        raise build_line_error(
            translate("These lines have words where other rows have numbers."),
            listed,
            *[options.suggest_skipping(listed), as_data][:: 1 if certain else -1],
            *[options.suggest_header(line) for line in lines[:1] if line == table.index[0]],
        )
    # All are listed, because a subtotal is not recognised once the earlier ones are skipped.
    footnotes = _find_footnotes(table.iloc[:, :SAMPLE_WIDTH], values[:, :SAMPLE_WIDTH], options)
    lines = sorted({*table.index[[*find_summary_rows(texts, values), *footnotes]], *notes})
    if lines and not options.keep_totals:
        raise build_line_error(
            translate("These lines look like totals, statistics or notes."),
            _select_cells(table, lines),
            options.suggest_skipping(lines),
            translate("If they are data, use {call}.", call=options.format_call(keep_totals=True)),
        )


def _find_notes(
    texts: pd.DataFrame, has_number: NDArray[np.bool], word_lines: set[int]
) -> set[int]:
    """Return the lines without a number whose label is unlike those of the other rows.

    Such a line is also one of `word_lines`, has a colon, or is one cell above or below the data.
    """
    usual: Any = texts.iloc[:, :1][has_number].head(SAMPLE_SIZE).stack().dropna().astype(str)
    shapes, max_length = set(map(compute_label_shape, usual)), max(map(len, usual), default=0)
    first, last = texts.index[has_number][[0, -1]]
    labels: Any = texts[~has_number].stack().dropna().astype(str).groupby(level=0).first()
    return {
        line
        for line, label in labels.items()
        if compute_label_shape(label) not in shapes or len(label) > 2 * max_length + 2
        if line in word_lines
        or re.search("[:：]", label)
        or not (first < line < last or texts.loc[line].count() > 1)
    }


def _find_footnotes(table: pd.DataFrame, values: Array, options: ReadOptions) -> range:
    """Return the indices of the last rows, if they start with a note that has a number in it.

    Such a row has two traits of a note, one of them in its layout or its wording, or a year.
    """
    for index in range(3, m := len(values))[-4:]:
        rows = slice(max(index - SAMPLE_SIZE, 0), index + 1)
        row, above, lines = values[index], values[rows][:-1], table.index[rows]
        is_incomplete = np.isnan(values[index:, np.isfinite(above).all(axis=0)]).any(axis=1)
        labels = [cell for cell in table.iloc[rows, 0] if isinstance(cell, str)]
        blanks = {*range(lines[0], lines[-1])} - {*lines, *options.skip_lines}
        is_year = np.isin(row, RECENT_YEARS) & ~(np.abs(above - 2000) < 200).any(axis=0)
        traits = [
            # A word in place of a number may be a censored value, unless a year is beside it.
            is_incomplete[0] and (is_year.any() or table.iloc[index].isna().any()),
            min(blanks, default=0) > lines[-2],
            any(re.fullmatch(rf"(?i){NOTE_WORD}|.*[:：]", label) for label in labels[-1:]),
            is_year[np.isfinite(row)].all(),
        ]
        hints = [
            is_outlier(row, above, 10)[np.isfinite(row)].all(),
            (is_incomplete[0] or is_year.any())
            and is_sole_exception(list(map(compute_label_shape, reversed(labels)))),
        ]
        if (
            any(traits)
            and sum(traits + hints) > 1
            and is_incomplete[1:].all()
            and np.isfinite(row).any()
        ):
            return range(index, m)
    return range(0)


def _select_cells(table: pd.DataFrame, lines: list[int]) -> dict[int, list[Any]]:
    """Return the non-empty cells of each of `lines`."""
    return {line: list(table.loc[line].dropna()) for line in lines}
