"""The grammar of one cell: numbers under either decimal mark, placeholders and words."""

import re
from collections import Counter
from unicodedata import normalize

MISSING = ["", "n/a", "N/A", "NA", "#N/A", "nan", "NaN", "null", "NULL", "<NA>"]
MISSING_AMONG_NUMBERS = [*MISSING, "None", "na", "?", "-"]  # in a text column these are labels
SAMPLE_SIZE = 200  # the lines, or cells of a column, on which a decision rests
SAMPLE_WIDTH = 20  # the columns of a wide table that are searched for averages and footnotes
TO_ASCII = str.maketrans("０１２３４５６７８９．－％−\u00a0\u2009\u202f’", "0123456789.-%-   '")

# The pattern of a normalised number, by decimal mark. It excludes the month 01.2024, and 1e3%.
NUMBER = {
    mark: re.compile(
        r"(?!0\d\.[12]\d{3}$)[-+]?(?:[$€£¥￥] ?)?"
        rf"(?:(?:\d+|[1-9]\d{{0,2}}(?:[{grouping} ']\d{{3}})+)(?:{fraction})?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d{1,3}| ?[$€£¥￥%])?",
        re.ASCII,
    )
    for mark, grouping, fraction in [(".", ",", r"\.\d*"), (",", ".", r",\d+")]
}
ANY_NUMBER = re.compile("|".join(pattern.pattern for pattern in NUMBER.values()), re.ASCII)
# A normalised number whose value depends on the decimal mark, as that of 1.200 does.
AMBIGUOUS_NUMBER = re.compile(r"[-+]?[$€£¥￥]? ?[1-9]\d?\d?[.,]\d{3} ?[$€£¥￥%]?", re.ASCII)
# A cell that stands for a number: missing, suppressed, censored, Boolean or a spreadsheet error.
PLACEHOLDER = re.compile(
    r"[-–—/]{0,2}|[.:*?…]+|[<>≤≥＜＞]=? ?([\d.,]+|lo[dq]|m?dl)|#[a-z/0]+[!?]|\[[a-z]\]|true|false"
    r"|[\d.,]+ ?[*†]+|n\.n\.|blq"
    r"|#?n[./]? ?[adv]\.?|k\. ?a\.|bdl|lo[dq]|<na>|nan|null|none|missing|未检出|未檢出|不検出",
    re.IGNORECASE,
)


def strip_cell(cell: object) -> str:
    """Return the text of `cell`, stripped and in NFC, so that labels that look equal are equal."""
    return normalize("NFC", str(cell).strip())


def normalize_cell(text: str) -> str:
    """Strip `text`, and replace full-width digits, signs and special spaces by ASCII."""
    return text.strip() if text.isascii() else text.strip().translate(TO_ASCII)


def is_number(text: str) -> bool:
    """Return whether `text` is a number under either decimal mark."""
    return bool(ANY_NUMBER.fullmatch(normalize_cell(text)))


def is_word(text: str) -> bool:
    """Return whether stripped `text` is neither empty, a number nor a placeholder."""
    return not (is_number(text) or PLACEHOLDER.fullmatch(text))


def compute_label_shape(label: object) -> str:
    """Return `label` without its spelling: "S01" and "T7" give "An", and "name" gives "w"."""
    return re.sub(
        r"(?P<n>\d+)|(?P<A>[A-Z]+)|(?P<w>[^\W\dA-Z]{2,})|(?P<a>\w)",
        lambda match: str(match.lastgroup),
        str(label),
    )


def is_sole_exception(items: list[str]) -> bool:
    """Return whether the first of four or more `items` is the only one that does not recur."""
    singles = [item for item, count in Counter(items).items() if count == 1]
    return len(items) > 3 and singles == items[:1]
