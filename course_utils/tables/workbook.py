"""One sheet of an Excel workbook as a DataFrame."""

from io import BytesIO
from typing import Any

import pandas as pd
lazy import openpyxl  # type: ignore[import-untyped, unused-ignore]

from ..inputs import limits
from ..text.formatting import format_list
from ..text.language import translate
from .cells import SAMPLE_SIZE, is_number, strip_cell
from .columns import assign_column_names
from .conversion import convert_columns
from .header import detect_layout
from .options import ReadOptions


def read_workbook(content: bytes, options: ReadOptions) -> pd.DataFrame:
    """Return the table in `options.sheet_name` or the first visible sheet, indexed by row."""
    rows = _load_sheet_cells(content, options, data_only=False)
    formulas = [cell for row in rows.values() for cell in row if cell.data_type == "f"]
    rows = _load_sheet_cells(content, options, data_only=True) if formulas else rows
    for cell in (rows[formula.row][formula.column - 1] for formula in formulas):
        if cell.value is None and cell.data_type == "n":  # a result of "" has the type "str"
            raise ValueError(
                translate(
                    "The formula in cell {cell} has no stored result. Open the workbook in a "
                    "spreadsheet program and save it, so that its formulas are calculated.",
                    cell=cell.coordinate,
                )
            )
    values = {
        line: [cell.value for cell in row]
        for line, row in rows.items()
        if any(str(cell.value).strip() for cell in row if cell.value is not None)
    }
    limits.require_within_limit(
        len(values) * max(map(len, values.values()), default=0),
        limits.ROWS_BY_TERMS,
        translate("Cells in the sheet"),
        translate("Copy the table to a new workbook."),
    )
    table = pd.DataFrame(values.values(), list(values), dtype=object)
    sample = table.head(SAMPLE_SIZE).fillna("").map(strip_cell)
    layout = detect_layout(dict(zip(values, sample.to_numpy().tolist(), strict=False)), options)
    table = table.drop(list(layout.preamble)).fillna(float("nan")).infer_objects()
    return convert_columns(assign_column_names(table, layout, options), options)


def _load_sheet_cells(
    content: bytes, options: ReadOptions, data_only: bool
) -> dict[int, tuple[Any, ...]]:
    """Return openpyxl's cells by row. pandas' own reader would turn #DIV/0! into NaN."""
    try:
        sheets = openpyxl.load_workbook(
            BytesIO(content), read_only=True, data_only=data_only
        ).worksheets
        visible = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
        title = visible[0] if options.sheet_name is None else str(options.sheet_name)
        for sheet in (sheet for sheet in sheets if sheet.title == title):
            sheet.reset_dimensions()  # some programs record the wrong size
            rows = {n: row for n, row in enumerate(sheet.rows, 1) if n not in options.skip_lines}
            # A first sheet without a number or a formula is a cover, if there are others.
            texts = (str(cell.value) for row in rows.values() for cell in row)
            if (
                options.sheet_name is not None
                or len(visible) == 1
                or any(is_number(text) or text[:1] == "=" for text in texts)
            ):
                return rows
    except Exception:  # a damaged workbook can raise almost any type
        raise ValueError(
            translate(
                "This workbook cannot be read. Open it in a spreadsheet program, "
                "and save it as .csv."
            )
        ) from None
    raise ValueError(
        translate(
            "No table of numbers is in a sheet named {name!r}. "
            "Pass one of {choices} as sheet_name.",
            choices=format_list((sheet.title for sheet in sheets), 50),
            name=title,
        )
    )
