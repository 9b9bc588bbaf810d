"""`read_table`: the steps from a path to a table whose every row is data."""

import warnings
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import pandas as pd

from ..inputs import limits
from ..text.formatting import format_list
from ..text.language import translate
from .non_data_rows import require_data_rows
from .options import ReadOptions
from .text_file import read_text_file
from .workbook import read_workbook


class Table(pd.DataFrame):
    """A DataFrame whose KeyError for an absent column lists the columns."""

    def __getitem__(self, key: Any) -> Any:
        try:
            return super().__getitem__(key)
        except KeyError:
            raise KeyError(
                translate(
                    "The table has no column named {absent}. Its columns are: {columns}.",
                    absent=format_list(pd.Series(key)[lambda keys: ~keys.isin(self.columns)]),
                    columns=format_list(self, 100),
                )
            ) from None


def read_table(
    path: str | Path,
    names: Sequence[str] | None = None,
    *,
    header: bool | None = None,
    skip_lines: Collection[int] = (),
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
    keep_totals: bool = False,
    na_values: Collection[str | float] = (),
    sheet_name: str | None = None,
) -> pd.DataFrame:
    """Read a text table, or one sheet of an .xlsx or .xlsm workbook.

    Parameters
    ----------
    path : str or Path
        The file to read.
    names : list of str, optional
        Column names, for a file that has no header.
    header : bool, optional
        Whether the table's first line holds names. Detected by default.
    skip_lines : list of int
        Lines to leave out, counted from 1, such as a row of units or of totals.
    sep : str, optional
        The character between cells. Detected by default.
    decimal : {".", ","}, optional
        The decimal mark, for numbers such as 2,104 that have two readings.
    encoding : str
        The encoding of a text file. It is never detected.
    keep_totals : bool
        Whether rows that look like totals or footnotes are data.
    na_values : list of str or float
        Further cells to read as missing values, in every column, such as ":" or -999.
    sheet_name : str, optional
        The sheet of a workbook. By default, the first visible one.

    Returns
    -------
    DataFrame of shape (m, n)
        `attrs["call"]` is this call as source, without `attrs["na_values"]`, for a fit's errors.

    Raises
    ------
    ValueError
        If the file has several readings. The message quotes the lines, and gives each call.
    """
    options, file = ReadOptions(**locals()), Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(translate("There is no file at {path}", path=file.resolve()))
    try:
        options.validate_arguments()
        _require_file_size(file)
        # The warnings concern a workbook's styles, mixed types that are resolved, and empty means.
        with warnings.catch_warnings(action="ignore"):
            table = (
                read_workbook(file.read_bytes(), options)
                if file.suffix.lower() in (".xlsx", ".xlsm") or sheet_name is not None
                else read_text_file(options)
            )
            require_data_rows(table, options)
    except ValueError as error:  # raised anew, so that no internal frame buries the message
        raise ValueError(
            translate("{headline}: {detail}", headline=file.name, detail=error)
        ) from None
    table = Table(table.reset_index(drop=True))
    table.attrs = {
        "call": options.format_call(na_values=()),
        "na_values": list(map(str, na_values)),
    }
    return table


def _require_file_size(file: Path) -> None:
    """Raise ValueError if `file`, or a workbook once unpacked, is past the limit."""
    sizes = [file.stat().st_size]
    with suppress(BadZipFile), ZipFile(file) as archive:
        sizes.append(sum(part.file_size for part in archive.infolist()))
    limits.require_within_limit(
        max(sizes),
        limits.MAX_FILE_BYTES,
        translate("Size of the contents in bytes"),
        translate("Save fewer rows, as .csv."),
    )
