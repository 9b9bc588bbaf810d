"""Arithmetic tests for rows that hold the sums, means or medians of other rows.

`values`, of shape (m, n), has a table's numeric columns, and `texts` has the others.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arrays import Array
from .cells import SAMPLE_SIZE, SAMPLE_WIDTH, compute_label_shape, is_sole_exception

RELATIVE_TOLERANCE = 1e-3
MAX_CHANCE = 1e-3  # a match that is less probable is no coincidence


def iter_totals(texts: pd.DataFrame, values: Array) -> Iterator[int]:
    """Yield each row at an end of the table that aggregates the rest, or the rows above it.

    Most cells must be sums. In a table with labels, half are enough in the last row, and the
    cells may be means or medians if chance does not explain them.
    """
    m, totals = len(values), values.sum(axis=0, where=np.isfinite(values))
    # Other statistics can follow a total only where labels distinguish them.
    for index in {0, *range(m)[-1 if texts.empty else -4 :]}:
        rows, rest = (slice(index), slice(index, m)) if index else (slice(1, m), slice(1))
        row, data = values[index], values[rows]
        is_sum = np.isclose(totals - np.nansum(values[rest], axis=0), row, RELATIVE_TOLERANCE, 0)
        # With fewer than three addends, as in 1, 2, 3, a sum is often chance.
        is_sum &= (np.abs(data[:SAMPLE_SIZE]) > 0).sum(axis=0) > 2
        if 2 * is_sum.sum() > np.isfinite(row).sum():
            yield index
        elif not texts.empty:
            # The row's own label comes first, then those above it, wrapping to the end.
            labels = _join_labels(texts.iloc[index - np.arange(min(m, SAMPLE_SIZE))])
            is_unusual = any(map(is_sole_exception, [labels, [*map(compute_label_shape, labels)]]))
            limit = 20 * MAX_CHANCE if is_unusual else MAX_CHANCE
            is_significant = is_sum.any() or (
                labels.count(labels[0]) == 1
                and _estimate_chance(row, data[:SAMPLE_SIZE], len(data)) < limit
            )
            if (index == m - 1 and is_sum.mean() >= 0.5) or (
                is_significant and _is_average(np.where(is_sum, np.nan, row), data)
            ):
                yield index


def find_subtotals(texts: pd.DataFrame, values: Array) -> list[int]:
    """Return the rows that follow each group with its sum, mean or median, in a labelled table."""
    if texts.empty:
        return []
    return (
        _find_group_sums(values)
        or _find_group_averages(texts, values, "mean")
        or _find_group_averages(texts, values, "median")
    )


def _find_group_sums(values: Array) -> list[int]:
    """Return the rows that each add up the rows since the last, if they recur up to the end."""
    ends = [-1]
    while True:
        group = np.abs(values[ends[-1] + 1 :][:SAMPLE_SIZE])
        # A single addend is evidence only once two subtotals are known.
        is_sum = np.isclose(np.nancumsum(group, axis=0) - group, group, RELATIVE_TOLERANCE, 0) & (
            (group > 0).cumsum(axis=0) > (2 if len(ends) < 3 else 1)
        )
        if not (matches := np.flatnonzero(2 * is_sum.sum(axis=1) >= values.shape[1])).size:
            return ends[1:] if _is_recurring(ends[1:], len(values)) else []
        ends.append(ends[-1] + 1 + int(matches[0]))


def _find_group_averages(
    texts: pd.DataFrame, values: Array, statistic: Literal["mean", "median"]
) -> list[int]:
    """Return the rows that each hold the `statistic` of the rows since the last.

    This is a sequential test. Each match multiplies `chance` by five times the number of matches
    expected by then, so that `chance` grows on ordinary data and ends the search.
    """
    ends, chance = [-1], 1.0
    while chance < 1 / MAX_CHANCE and ends[-1] + 1 < len(values):
        window = values[ends[-1] + 1 :][:SAMPLE_SIZE, :SAMPLE_WIDTH]
        expected = pd.DataFrame(window).expanding(2).agg(statistic).shift().to_numpy()
        is_match = np.abs(expected - window) <= _compute_rounding_error(window)
        # The size of the group, or 0 if no row matches.
        size = int(((is_match | np.isnan(window)).all(axis=1) & is_match.any(axis=1)).argmax())
        if not size:
            break
        chance *= 5 * size * _estimate_chance(window[size], np.delete(window, size, axis=0), size)
        ends.append(ends[-1] + 1 + size)
    if not _is_recurring(ends := ends[1:], len(values)):
        return []
    labels = _join_labels(texts)
    has_own_label = [i for i, label in enumerate(labels) if label == labels[ends[0]]] == ends
    return ends if chance < (1 if has_own_label else 10 * MAX_CHANCE) else []


def matches_statistic(row: Array, data: Array, statistics: list[Callable[..., Any]]) -> bool:
    """Return whether most cells of `row` show one of the `statistics` of their column of `data`."""
    expected = [statistic(data, axis=0) for statistic in statistics]
    is_match = np.isclose(expected, row, RELATIVE_TOLERANCE, _compute_rounding_error(row))
    return bool(2 * is_match.any(axis=0).sum() > np.isfinite(row).sum())


def _is_average(row: Array, data: Array) -> bool:
    """Return whether every number in `row` is the mean of its column, or every one the median."""
    errors, columns = _compute_rounding_error(row), np.flatnonzero(np.isfinite(row))
    return any(
        all(abs(average(data[:, j]) - row[j]) <= errors[j] for j in columns)
        for average in (np.nanmean, np.nanmedian)
    )


def _is_recurring(ends: list[int], row_count: int) -> bool:
    """Return whether there are several `ends` of groups, and the last is in the last quarter."""
    return len(ends) > 1 and 4 * ends[-1] >= 3 * row_count - 9


def _estimate_chance(row: Array, sample: Array, group_size: int) -> float:
    """Return the probability that a row like the first `group_size` of `sample` rounds to `row`.

    It is at least the frequency of such cells, and of such rows, in `sample`. One is excused,
    because a median is often a value of the data.
    """
    error, distances = _compute_rounding_error(row), np.abs(sample - row)
    densities = np.fmin(error / np.nanmean(distances[:group_size], axis=0), 1)
    is_close = ~(distances > error)
    if is_close[:group_size][-1:].all():  # a replicate of the row above it
        return 1
    chances = np.fmax(densities, (is_close.sum(axis=0) - 1) / len(sample))
    return float(np.fmax(chances.prod(), (is_close.all(axis=1).sum() - 1) / len(sample)))


def _compute_rounding_error(values: Array) -> Array:
    """Return half a unit in the last decimal digit of each of `values`, up to the ninth."""
    return 0.501 * np.power(0.1, sum(values != values.round(decimals) for decimals in range(9)))


def _join_labels(texts: pd.DataFrame) -> list[str]:
    """Return one label for each row of `texts`, from its first cells."""
    return [" ".join(map(str, cells)) for cells in texts.iloc[:, :3].to_numpy()]
