"""Conversion of the columns that pandas left as text: numbers with units or words among them."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..text.language import translate
from . import cells
from .number_format import detect_decimal_mark
from .options import ReadOptions

# The value of a word among numbers.
WORD_VALUES = {
    **dict.fromkeys(cells.MISSING_AMONG_NUMBERS, np.nan),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
}


def convert_columns(
    table: pd.DataFrame, options: ReadOptions, sep: str | None = None, mark: str | None = None
) -> pd.DataFrame:
    """Give each object column of `table`, whose index holds line numbers, its type.

    A column that is mostly words is text. In any other, numbers are parsed and words are kept,
    so that a fit can name them. `mark` is the file's decimal mark, if that is already known.
    """
    markers, numeric = list(map(str, options.na_values)), {}
    for name in table.columns[[dtype.kind == "O" for dtype in table.dtypes]]:
        codes, distinct = pd.factorize(table[name].to_numpy(object))
        sample = distinct[(present := codes[codes >= 0])[:: 1 + len(present) // cells.SAMPLE_SIZE]]
        texts = [text for text in map(cells.strip_cell, sample) if text not in markers]
        if sum(map(cells.is_word, texts)) > sum(map(cells.is_number, texts)):
            labels = pd.Index(list(map(cells.strip_cell, distinct)), dtype="str")
            table[name] = labels.where(~labels.isin(cells.MISSING)).array.take(
                codes, allow_fill=True
            )
        else:
            numeric[name] = distinct
    mark = mark or detect_decimal_mark(numeric.values(), sep)
    for name, distinct in numeric.items():
        table[name] = table[name].map(_parse_cells(table[name], distinct, mark, options))
    # -999 also matches -999.0, and a workbook's numeric cells.
    return (
        table.mask(table.isin([*markers, *pd.to_numeric(markers, errors="coerce")])).infer_objects()
        if markers
        else table
    )


def _parse_cells(
    column: pd.Series, distinct: NDArray[Any], mark: str | None, options: ReadOptions
) -> pd.Series:
    """Return the value of each of the `distinct` cells of `column`, indexed by the cell.

    Only strings are parsed. A decimal mark that they prove overrides the file's `mark`.
    """
    texts = {cell: cells.normalize_cell(cell) for cell in distinct if isinstance(cell, str)}
    mark = options.decimal or detect_decimal_mark([texts], None) or mark
    if not mark and (
        text := next((c for c in texts if cells.AMBIGUOUS_NUMBER.fullmatch(texts[c])), None)
    ):
        raise ValueError(
            translate(
                "Line {line}, column {name!r}: {text!r} could be read in two ways. If this file "
                "writes one and a half as 1.5, use {point}. If it writes 1,5, use {comma}.",
                line=(column == text).idxmax(),
                name=column.name,
                text=text,
                point=options.format_call(decimal="."),
                comma=options.format_call(decimal=","),
            )
        )
    numbers = {
        cell: text for cell, text in texts.items() if cells.NUMBER[mark or "."].fullmatch(text)
    }
    # Dollars beside euros, or 5% beside a plain 5, are not on one scale, and stay text.
    units = set("$€£¥￥%").intersection(joined := "\n".join(numbers.values()))
    if len(units) > 1 or 0 < joined.count("%") < len(numbers) + len(distinct) - len(texts):
        numbers = {cell: text for cell, text in numbers.items() if units.isdisjoint(text)}
    spelling = dict.fromkeys([*units, *".,' "]) | {mark or ".": "."}
    digits = "\n".join(numbers.values()).replace("%", "e-2").translate(str.maketrans(spelling))
    parsed = {
        **{cell: WORD_VALUES.get(cell.strip(), cells.strip_cell(cell)) for cell in texts},
        **dict(zip(numbers, pd.to_numeric(digits.splitlines()).tolist(), strict=True)),
    }
    values = pd.Series([parsed.get(cell, cell) for cell in distinct], distinct, dtype=object)
    with suppress(ValueError, TypeError):  # True beside 0 and 1 is a number too
        values = pd.to_numeric(values)
    return values
