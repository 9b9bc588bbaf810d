"""Detection of rows that summarise other rows, from their labels and their values."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from .aggregates import find_subtotals, iter_totals, matches_statistic
from .cells import SAMPLE_SIZE

# Chinese and Japanese have no spaces, so their words need no boundary.
TOTAL_WORD = (
    r"(\b((sub|sous|zwischen|gesamt)?-?(total(s|es?|i|t)?|totaal|sum(me|ma|a)?|ergebnis)"
    "|(ins)?gesamt|somm?[ae]|overall|ensemble|итого?|всего|сумма|razem|ogółem|celkem|yhteensä"
    "|toplam|jumlah|average|avg|mean|m[eé]dian[ae]?|mittelwert|durchschnitt|moyenne|promedio"
    r"|m[eé]dia|среднее|st(an)?d(ard)?\.? ?dev(iation)?|variance"
    r"|합계|총계|소계|평균|المجموع|tổng)\b"
    "|[合总總総小共集][计計]|[汇总][总和]|平均[值値数]?|均值|中位数|中央値|标准差)"
)
NOTE_WORD = r"(sources?|quelle|f(ue|o)nte|bron|källa|источник|not[ae]s?|.{0,2}来源|注|出典)"
TOTAL_LABEL = re.compile(
    rf"(?i)\W*(grand? |общий )?{TOTAL_WORD}\W*([(（].*[)）]\W*)?"
    rf"|{NOTE_WORD} ?[:：].*"  # the year in "Source: ONS, 2024" falls in a numeric column
)
# These are also ordinary labels: Total Recall is a film, Max a name, and SD a state.
POSSIBLE_LABEL = re.compile(
    rf"{TOTAL_LABEL.pattern}|.{{0,40}}{TOTAL_WORD}.{{0,40}}"
    r"|\W*(s\.?d|std|sem?|var|m(in|ax)(imum)?|n|count|all( .*)?|最[大小][值値])\W*"
)
STATISTICS: list[Callable[..., Any]] = [
    *(np.nansum, np.nanmean, np.nanmedian, np.nanmin, np.nanmax, np.nanstd),
    *(partial(function, ddof=1) for function in (np.nanstd, np.nanvar)),
    lambda data, axis: np.nanstd(data, axis, ddof=1) / np.sqrt(len(data)),
    lambda data, axis: np.isfinite(data).sum(axis),
]


def find_summary_rows(texts: pd.DataFrame, values: Array) -> set[int]:
    """Return the indices of the rows that are totals, subtotals or statistics of the others.

    `texts` has the non-numeric columns, and `values`, of shape (m, n), the numeric ones. Above or
    below the data, a label such as "Total" is enough. Any other row needs matching values.
    """
    labels, m = _find_labels(texts), len(values)
    found = {*iter_totals(texts, values), *find_subtotals(texts, values)}
    # The few rows below the last summary may be statistics, whatever their labels.
    labels |= dict.fromkeys(range(max([*found, *labels]) + 1, m)[-4:] if found - {0} else (), "")
    # A subtotal may also precede its group.
    found.update(m - 1 - index for index in find_subtotals(texts[::-1], values[::-1]))
    if not labels:
        return found
    bounds = [-1, *sorted({*labels, *found}), m]
    rows = np.flatnonzero(~np.isnan(values).all(axis=1) & ~np.isin(np.arange(m), bounds[1:-1]))
    inner = [index for index in labels if not rows.size or rows[0] < index < rows[-1]]
    subtotals = {
        index
        for before, index, after in zip(bounds, bounds[1:], bounds[2:], strict=False)
        for group in (values[before + 1 : index], values[index + 1 : after])
        if len(group) and matches_statistic(values[index], group, [np.nansum, np.nanmean])
    }
    # Chance explains a few matches, so half of the labelled rows among the data must match.
    found |= subtotals if 2 * len(subtotals.intersection(inner)) >= len(inner) else set()
    # A label that also occurs in the data, such as "average", is the name of a class.
    classes = {labels[index] for index in inner if index not in found}
    return found | {
        index
        for index, label in labels.items()
        if label not in classes and index not in found
        if TOTAL_LABEL.fullmatch(label)
        or matches_statistic(values[index], values[rows], STATISTICS)
        or (label and (values[index] > np.nansum(np.abs(values[rows]), axis=0)).all())
    }


def _find_labels(texts: pd.DataFrame) -> dict[int, str]:
    """Return each cell that matches `POSSIBLE_LABEL` by row index, and "" for a rare blank."""
    is_label = cache(lambda cell: POSSIBLE_LABEL.fullmatch(str(cell)))
    # Subtotals recur, so a long table that has any also has one near an end.
    ends = pd.concat([texts.head(SAMPLE_SIZE), texts.tail(SAMPLE_SIZE)])
    blanks = _find_blank_rows(texts) if 0 < len(_find_blank_rows(ends)) < len(ends) / 2 else []
    return dict.fromkeys(blanks if len(blanks) < SAMPLE_SIZE else (), "") | {
        index: cell
        for name in texts
        if any(map(is_label, ends[name]))
        for index, cell in enumerate(texts[name].tolist())
        if is_label(cell)
    }


def _find_blank_rows(texts: pd.DataFrame) -> list[int]:
    """Return the indices of the rows without a label."""
    return np.flatnonzero(texts.select_dtypes("str").isna().all(axis=1)).tolist()
