"""Naming of a table's columns, and removal of those that are empty or hold notes."""

from typing import Any

import numpy as np
import pandas as pd

from ..text.formatting import format_list
from ..text.language import translate
from .cells import is_number
from .header import Layout
from .options import MAX_LISTED_LINES, ReadOptions, build_line_error


def assign_column_names(table: pd.DataFrame, layout: Layout, options: ReadOptions) -> pd.DataFrame:
    """Return the columns of `table` that hold data, named by the header or by `options.names`."""
    kept, line = _select_columns(table, layout, options), max(layout.preamble, default=0)
    own = [layout.header[j] or f"column{k}" for k, j in enumerate(kept, start=1)]
    names = own if options.names is None else list(options.names)
    if layout.preamble and names != own:
        raise build_line_error(
            translate("Line {line} is already a header.", line=line),
            layout.preamble,
            translate("To keep it, use {call}.", call=options.format_call(names=None)),
            options.suggest_names(line, names),
        )
    if not len(kept) == len(names) == len(set(names)):
        raise build_line_error(
            translate(
                "The {count} columns need as many different names, not {names}.",
                count=len(kept),
                names=format_list(names, 20),
            ),
            layout.preamble,
            options.suggest_names(line, (names + own[len(names) :])[: len(kept)]),
        )
    return table.iloc[:, kept].set_axis(names, axis="columns")


def _select_columns(table: pd.DataFrame, layout: Layout, options: ReadOptions) -> list[int]:
    """Return the indices of all columns but the empty unnamed ones and the notes on the right."""
    if all(layout.header):
        return list(range(len(layout.header)))
    counts, titles = table.count().to_numpy(), np.array(layout.header)
    is_used = (titles != "") | (counts > 0)
    is_past_gap = np.logical_or.accumulate(np.logical_or.accumulate(is_used) & ~is_used)
    # A phrase in the header's line is a note only past an empty column, with nothing below it.
    is_named = (titles != "") & ~(is_past_gap & (counts == 0) & (np.strings.count(titles, " ") > 0))
    # Sparse cells without a name are data if they adjoin a table that has no header, or are
    # numbers past an empty column with no label on their left.
    is_bare = np.isin(np.arange(len(titles)), layout.numeric) & ~np.roll(is_used, 1)
    is_sparse_data = (counts > 0) & np.where(is_past_gap, is_bare, not layout.preamble)
    end = np.flatnonzero(is_named | (counts > len(table) / 2) | is_sparse_data).max(initial=0) + 1
    beside: Any = table[end].dropna() if end < len(titles) else {}
    if lines := [line for line, cell in beside.items() if is_number(str(cell))][:MAX_LISTED_LINES]:
        raise build_line_error(
            translate("These lines have a number in a column without a name."),
            {line: table.loc[line].dropna().tolist() for line in lines},
            options.suggest_skipping(lines),
        )
    return np.flatnonzero(is_used[:end]).tolist()
