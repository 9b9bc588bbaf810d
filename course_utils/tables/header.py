"""Detection of the header. A line with the shape of a row is never dropped without a question."""

import re
from collections import Counter
from itertools import filterfalse
from typing import NamedTuple

from ..text.language import translate
from .cells import is_number, is_word
from .line_shapes import Rows, classify_lines, has_header_traits
from .options import ReadOptions, build_line_error

# An export detail, with tabs between its cells: a key such as "Author:", a comment, or a date.
METADATA = re.compile(r"[^\t]*[:：]\t(?!.*[:：]$)|#\s|[^\t]*\t(\d{4}\D\d\d?\D\d|\d\d?\W\w+\W\d{4})")
# Under a header, the unit of a quantity that has none, or the label of a row of units.
NO_UNIT = re.compile(r"(?i)[-–—/]{0,2}|units?|einheit(en)?|unités?|unidad(es)?|eenheid|单位|単位")


class Layout(NamedTuple):
    preamble: Rows  # the header and the lines above it; empty if the file has no header
    header: list[str]  # one name for each column, empty where the file gives none
    numeric: list[int]  # indices of the columns that hold numbers


def detect_layout(rows: Rows, options: ReadOptions, has_row_names: bool = False) -> Layout:
    """Return the layout of the table that starts within `rows`.

    `has_row_names` says that a header with too few names probably omits the first, as R's does.
    """
    if not rows:
        raise ValueError(translate("The file is empty."))
    numbered = [cells for cells in rows.values() if any(map(is_number, cells))]
    # Lines with a number outweigh titles.
    width = Counter(map(len, [*numbered, *numbered, *rows.values()])).most_common(1)[0][0]
    rows = {  # np.savetxt writes "# x y", and NIST "Data: x y"
        line: cells[1:] if len(cells) == width + 1 and re.fullmatch("#|.*:", cells[0]) else cells
        for line, cells in rows.items()
    }
    numeric, first_data, spanning, names, titles = classify_lines(rows, width, options.na_values)
    last = names[-1] if names else first_data  # the last line that could be the header
    table = [cells for line, cells in rows.items() if line >= last and len(cells) >= width]
    is_last_data = not names and not (
        (options.header and last == min(rows))
        or (options.names is None and numeric and table[1:] and has_header_traits(table, numeric))
    )
    candidates = [
        line
        for line in spanning
        if line <= last - is_last_data
        and not (line < min(last, first_data) and METADATA.match("\t".join(rows[line])))
    ]
    # In a table of words, names= means that there is no header, unless it repeats one.
    is_named = (
        numeric or options.header or options.names is None or list(options.names) in rows.values()
    )
    if options.header is False or not is_named or not (candidates or titles):
        return Layout({}, [""] * width, numeric)
    if not candidates:
        raise _build_mismatch_error(rows, titles[-1], width, options, has_row_names)
    # A second line of names is a row of units, unless a blank line precedes it and none follows.
    if not options.header and (
        candidates[0] not in names
        or (len(candidates) > 1 and last - 1 not in rows and last + 1 in rows)
    ):
        # Unless the last line is plainly names, the call that leaves out no row comes first.
        is_last_header = names and sum(map(is_word, table[0])) > sum(map(is_word, table[-1])) + 1
        raise build_line_error(
            translate("It is unclear whether a line holds column names."),
            _select_rows(rows, candidates[-1]),
            *map(
                options.suggest_header,
                sorted({candidates[0], candidates[-1]}, reverse=bool(is_last_header)),
            ),
            translate(
                "If there is no header, and the data starts at line {line}, use {call}.",
                line=candidates[0],
                call=options.format_call(skip=range(1, candidates[0]), header=False),
            ),
        )
    if (line := candidates[0]) == max(rows):
        raise ValueError(translate("Line {line} is a header, and no rows follow it.", line=line))
    _reject_unit_row(rows, min(below for below in rows if below > line), options)
    return Layout(_select_rows(rows, line), (rows[line] + [""] * width)[:width], numeric)


def _reject_unit_row(rows: Rows, line: int, options: ReadOptions) -> None:
    """Raise ValueError if `line` has only dashes, which would be read as missing values."""
    dashes = sorted({*filterfalse(is_word, rows[line])} - {"", *options.na_values})
    if dashes and all(map(NO_UNIT.fullmatch, rows[line])):
        raise build_line_error(
            translate("This line looks like a row of units."),
            {line: rows[line]},
            options.suggest_skipping([line]),
            options.suggest_markers(dashes),
        )


def _select_rows(rows: Rows, last_line: int) -> Rows:
    return {line: cells for line, cells in rows.items() if line <= last_line}


def _build_mismatch_error(
    rows: Rows, line: int, width: int, options: ReadOptions, has_row_names: bool
) -> ValueError:
    """Return the error for a `line` above the data that does not give each column one name."""
    padding = [""] * (width - len(rows[line]))
    alignments = [(rows[line] + padding)[:width], (padding + rows[line])[-width:]]
    remedies = [
        *(
            options.suggest_names(line, names)
            for names in alignments[:: -1 if has_row_names else 1]
        ),
        options.suggest_skipping(range(1, line + 1)),
    ]
    is_title = 2 * sum(map(bool, rows[line])) <= width or options.names is not None
    return build_line_error(
        translate(
            "Line {line} does not give one name to each of the {width} columns.",
            line=line,
            width=width,
        ),
        _select_rows(rows, line),
        *dict.fromkeys([remedies[-1], *remedies] if is_title else remedies),
    )
