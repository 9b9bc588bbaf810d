"""Detection of the decimal mark and the thousands mark, from numbers that have one reading."""

import re
from collections.abc import Collection, Iterable
from itertools import filterfalse, islice

from .cells import AMBIGUOUS_NUMBER, NUMBER, SAMPLE_SIZE, is_number, normalize_cell

# A column that matches throughout may hold months (12.2024, 2024.1), lists (1,2), sections (1.2),
# times or days (10.30).
NOT_DECIMAL = re.compile(
    r"\d\d?\.[12]\d{3}|[12]\d{3}\.(0?[1-9]|1[0-2])"
    r"|[1-9]\d?,[1-9]\d?|[1-9]\.[1-9]|([0-3]\d|[1-9])\.[0-5]\d"
)


def detect_decimal_mark(columns: Iterable[Collection[object]], sep: str | None) -> str | None:
    """Return "." or ",", or None if the numbers in `columns` prove neither mark, or both.

    A column that may hold codes resolves an ambiguous number such as 1.200 only with the mark that
    is usual for `sep`. A mark with no digit after it, as in the rank "1.", is ignored.
    """
    proved, suggested, ambiguous, refuted = set[str](), set[str](), set[str](), set[str]()
    for column in columns:
        marked = (cell for cell in column if isinstance(cell, str) and re.search(r"[.,．]\d", cell))
        texts = list(islice(filter(is_number, map(normalize_cell, marked)), SAMPLE_SIZE // 2))
        certain = list(filterfalse(AMBIGUOUS_NUMBER.fullmatch, texts))
        ambiguous |= (unresolved := {".", ","}.intersection("" if certain else "".join(texts)))
        if unresolved and _has_grouped_integers(texts, islice(column, SAMPLE_SIZE)):
            refuted |= unresolved
        (suggested if _is_code_column(texts, sep) else proved).update(
            mark for mark in NUMBER if any(map(NUMBER[mark].fullmatch, certain))
        )
    if sep == "," and "." in ambiguous:  # in a comma-separated file, 2.104 is rarely 2104
        proved = (proved | suggested or ambiguous) | {"."}
    usual = {","} if sep == ";" else {"."} - ambiguous
    marks = proved or (suggested & usual if ambiguous else suggested)
    return marks.pop() if len(marks) == 1 and marks.isdisjoint(refuted) else None


def _is_code_column(texts: list[str], sep: str | None) -> bool:
    """Return whether `texts`, which have a mark, are written as codes are."""
    fractions = re.findall(r"(?m)[.,](\d+)$", joined := "\n".join(texts))
    return bool(
        all(map(NOT_DECIMAL.fullmatch, texts))
        or re.search(r"(?m)^0\d", joined)  # 01.11
        or (re.search(r"(?m)\.\d0$", joined) and min(map(len, fractions)) == 1)  # 45.20 and 38.9
        # One width is ordinary where the point is the usual mark.
        or (sep in (";", None) and re.fullmatch(r"(\d\d\.\d\d\n?)+|(\d{3}\.\d\d\n?)+", joined))
    )


def _has_grouped_integers(texts: list[str], column: Iterable[object]) -> bool:
    """Return whether the integers in `column` show that its ambiguous `texts` are integers too.

    A program that writes the fraction 1.200 writes 980.000, and few fractions round to 980.
    """
    is_padded = any(text.endswith("0") for text in texts)
    integer = r"-?[1-9]\d\d?" if is_padded else r"-?[1-9]\d\d"
    return (is_padded or len(texts) > 1) and any(re.fullmatch(integer, str(c)) for c in column)


def detect_thousands_mark(
    text: bytes, columns: list[list[str]], sep: str, decimal: str | None, starts_with_number: bool
) -> str | None:
    """Return the mark that groups digits in `columns`, if pandas can safely drop it from `text`.

    pandas ignores the mark wherever it stands, and would read 1,5 as 15. So every cell of `text`
    that starts like a grouped number must be one. A first column of text, often dates, is exempt.
    """
    sample = "\n".join(map("\n".join, columns))
    if not decimal or not (match := re.search(rf"\d(?![{decimal}])([.,' ])\d{{3}}", sample)):
        return None
    mark, edge = re.escape(match[1]), '"' if match[1] == sep else f'"{re.escape(sep)}'
    valid = rf"[1-9][0-9]{{0,2}}+(?:{mark}[0-9]{{3}})++(?:[{decimal}][0-9]*+)?+[{edge}\n]"
    start = edge + "\n" * (starts_with_number and match[1] != sep)
    invalid = rf"[{start}][ +-]*+(?=[0-9{decimal}]++{mark})(?!{valid})"
    return None if re.search(invalid.encode(), b"\n" + text) else match[1]
