"""A text file as a DataFrame. The layout is detected and every row is checked; pandas parses."""

import io
import re
from itertools import islice
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np
import pandas as pd

from ..text.language import translate
from .cell_counts import SPACE, find_line_bounds
from .cells import MISSING, MISSING_AMONG_NUMBERS, SAMPLE_SIZE
from .columns import assign_column_names
from .conversion import convert_columns
from .header import detect_layout
from .number_format import detect_decimal_mark, detect_thousands_mark
from .options import ReadOptions
from .records import Records
from .separator import detect_separator

SAMPLE_BYTES = 30_000  # a wide table is judged on fewer lines
BLOCK_CHARACTERS = 1 << 16  # short strings are recoded faster, because their memory is reused


def read_text_file(options: ReadOptions) -> pd.DataFrame:
    """Return the table in the file at `options.path`, indexed by line number."""
    text = _read_utf8(options)
    sample = list[str]()
    for line in islice(filter(bytes.strip, io.BytesIO(text)), SAMPLE_SIZE):
        if sum(map(len, sample[:-3])) < SAMPLE_BYTES:
            sample.append(line.decode().strip(" \n"))
    sep = options.sep or detect_separator(sample)
    if sep == " " or not sep.isascii():  # pandas' fast parser splits on one byte
        alias, sep = ("\t", " ") if sep == " " else (sep, "\t")
        text = _replace_unquoted(text, alias.encode(), sep.encode())
    records = Records(text, sep, options)
    parsed = records.parse_lines(range(1, len(records.bounds)))
    rows = dict(islice(((line, cells) for line, _, cells in parsed if any(cells)), len(sample)))
    layout = detect_layout(rows, options, has_row_names=all(line[0] == '"' for line in sample[-2:]))
    body = {line: cells for line, cells in rows.items() if line not in layout.preamble}
    columns = [[row[j] for row in body.values() if j < len(row)] for j in layout.numeric[:50]]
    mark = options.decimal or detect_decimal_mark(columns, sep)
    thousands = detect_thousands_mark(text, columns, sep, mark, 0 in layout.numeric)
    text_columns = set(range(width := len(layout.header))).difference(layout.numeric)
    markers: Any = {
        j: [
            *(MISSING if j in text_columns else MISSING_AMONG_NUMBERS),
            *map(str, options.na_values),
        ]
        for j in range(width)
    }
    is_wide = width > 100  # pandas is then slow with markers by column, and with unjoined columns
    with NamedTemporaryFile(delete_on_close=False) as file:  # pandas reads a path on every core
        line_numbers = records.write_rows(file, min(body), width)
        file.close()
        del text, records, parsed  # halves the peak memory
        table = pd.read_csv(
            file.name,
            sep=r"\s+" if sep == " " else sep,
            header=None,
            skipinitialspace=any(f"{sep} " in line for line in sample),  # slow, so not always
            # With no known mark, a column that has a point or a comma must be left as text.
            decimal=mark if mark and mark != sep else "\x01",
            thousands=thousands,
            dtype=dict.fromkeys(text_columns, "object") or None,
            keep_default_na=False,
            na_values=markers[min(text_columns, default=0)] if is_wide else markers,
        )
    table = assign_column_names(table.copy(deep=is_wide).set_axis(line_numbers), layout, options)
    return convert_columns(table, options, sep, mark)


def _replace_unquoted(text: bytes, old: bytes, new: bytes) -> bytes:
    """Replace the separator `old` by `new`, except inside quoted cells."""
    if old not in text:
        return text
    parts = re.split(rb'("(?<![^\s%b]")(?:[^"]|"")*+")' % old[-1:], text)
    parts[::2] = [part.replace(old, new) for part in parts[::2]]
    return b"".join(parts)


def _read_utf8(options: ReadOptions) -> bytes:
    """Return the file as UTF-8 lines. Skipped lines are blank, so the others keep their numbers."""
    output = io.BytesIO()
    try:
        with Path(options.path).expanduser().open(encoding=options.encoding) as file:
            while block := file.read(BLOCK_CHARACTERS) + file.readline():
                output.write(block.replace("\ufeff", "").replace("\0", "").encode())
    except UnicodeError, LookupError:
        raise ValueError(
            translate(
                "The file is not {encoding} text. If Chinese Windows saved it, use {gbk}. If "
                "Western Windows saved it, use {western}. For Unicode text from Excel, use "
                "{unicode}. Save any other spreadsheet as .xlsx or .csv.",
                encoding=options.encoding.upper(),
                gbk=options.format_call(encoding="gbk"),
                western=options.format_call(encoding="cp1252"),
                unicode=options.format_call(encoding="utf-16"),
            )
        ) from None
    output.write(b"\n")
    if skipped := [*options.skip_lines, *([1] if re.match(b'"?sep=', output.getbuffer()) else [])]:
        bounds = find_line_bounds(output.getbuffer())
        for line in (line for line in skipped if 0 < line < len(bounds)):
            np.asarray(output.getbuffer())[bounds[line - 1] : bounds[line] - 1] = SPACE
    return output.getvalue()
