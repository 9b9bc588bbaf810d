"""Splitting of UTF-8 text into records, and the check that each data row has the table's width."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from typing import IO

import numpy as np

from ..arrays import Indices
from ..inputs import limits
from ..text.language import translate
from .cell_counts import count_cells, find_line_bounds
from .cells import is_word, strip_cell
from .options import MAX_LISTED_LINES, ReadOptions, build_line_error


class Records:
    """The records of `text`, which ends in a newline. Lines are counted from 1."""

    def __init__(self, text: bytes, sep: str, options: ReadOptions) -> None:
        self.text, self.sep, self.options = text, sep, options
        self.bounds = find_line_bounds(text)  # line k is text[bounds[k - 1] : bounds[k]]

    def parse_lines(self, lines: Iterable[int]) -> Iterator[tuple[int, int, list[str]]]:
        """Yield the first line, last line and stripped cells of the record at each of `lines`.

        A line that continues the previous record is passed over.
        """
        csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_FILE_BYTES))
        stream, last = io.BytesIO(self.text), 0
        decoded = (raw.decode().strip(" \n") + "\n" for raw in stream)
        reader = csv.reader(decoded, delimiter=self.sep, skipinitialspace=True, strict=True)
        for line in lines:
            if line > last:
                stream.seek(self.bounds[line - 1])
                offset = line - 1 - reader.line_num
                try:
                    cells = list(map(strip_cell, next(reader)))
                except csv.Error:
                    raise build_line_error(
                        translate("A quotation mark is out of place or never closed."),
                        {line: [self.text[self.bounds[line - 1] : self.bounds[line] - 1].decode()]},
                        self.options.suggest_skipping([line]),
                    ) from None
                yield line, (last := offset + reader.line_num), cells

    def write_rows(self, file: IO[bytes], first_line: int, width: int) -> Indices:
        """Write the non-blank rows from `first_line` on to `file`, and return the line of each.

        Lines of `width` cells are copied, and only the others are parsed here. Raise ValueError
        for a row without `width` cells, which pandas would pad or shift.
        """
        counts = count_cells(self.text, self.bounds, self.sep)
        end = len(counts) - (counts[::-1] != 0).argmax()  # spreadsheets can add many blank rows
        is_row = counts == width
        is_irregular = ~is_row & (np.diff(self.bounds) > 1)  # pandas skips an empty line itself
        irregular = first_line + np.flatnonzero(is_irregular[first_line - 1 : end])
        writer = csv.writer(
            codecs.getwriter("utf-8")(file),
            delimiter=self.sep,
            quoting=csv.QUOTE_ALL,
            lineterminator="\n",
        )
        view, copied, ragged = memoryview(self.text), first_line - 1, dict[int, list[str]]()
        for line, last, cells in self.parse_lines(irregular.tolist()):
            file.write(view[self.bounds[copied] : self.bounds[line - 1]])
            copied = last
            is_row[line:last] = False
            # Words beyond an empty cell are a note beside the table.
            has_note = cells[width:][:1] == [""] and any(map(is_word, cells[width:]))
            if any(cells) and (len(cells) == width or has_note):
                writer.writerow(cells[:width])
                is_row[line - 1] = True
            elif any(cells) and len(ragged) < MAX_LISTED_LINES:
                ragged[line] = cells
        if ragged:
            raise build_line_error(
                translate(
                    "The table has {width} cells in a row, and these lines do not. "
                    "Look for a missing or extra {sep!r}.",
                    width=width,
                    sep=self.sep,
                ),
                ragged,
                self.options.suggest_skipping(ragged),
            )
        file.write(view[self.bounds[copied] : self.bounds[end]])
        return first_line + np.flatnonzero(is_row[first_line - 1 :])
