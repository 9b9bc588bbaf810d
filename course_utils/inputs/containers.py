"""Extraction of columns, with their names and indexes, from any container.

Containers are recognised by their attributes, so pandas is never imported.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.language import translate
from . import limits


class Column(NamedTuple):
    """One column, before its values are validated.

    Attributes
    ----------
    label : the caller's name for it, or None.
    values : shape (m,), of any dtype.
    row_labels : the index of a Series or the keys of a dict, or None.
    attrs : the metadata that `read_table` and `load_dataset` attach.
    """

    label: Any
    values: NDArray[Any]
    row_labels: Any = None
    attrs: Mapping[str, Any] = {}


def extract_columns(container: Any, argument: str) -> list[Column]:
    """Return the columns of `container`. `argument` is its name in error messages."""
    label = getattr(container, "name", None)
    fields = [(label, container)] if is_series(container) else list_fields(container)
    row_labels = None
    if (
        not fields
        and isinstance(container, list | tuple)
        and container
        and list_fields(container[0])
    ):
        fields, row_labels = _collect_record_fields(container)
    _require_size_within_limit(fields[0][1] if fields else container, len(fields))
    try:
        if fields:
            columns = [_create_column(*field, row_labels) for field in fields]
        else:
            array = _convert_to_array(container)
            columns = [Column(None, values) for values in np.atleast_2d(array.T.copy())]
        (row_count,) = {len(column.values) for column in columns} or {0}
        if any(map(_has_nested_values, columns)):
            raise ValueError
    except TypeError, ValueError:
        raise ValueError(
            translate(
                "{name} must be a column, or a table with rows of the same length.", name=argument
            )
        ) from None
    if not row_count:
        raise ValueError(translate("{name} is empty.", name=argument))
    return columns


def is_series(container: Any) -> bool:
    """Return whether `container` is one named column, as a pandas Series or Index is."""
    return hasattr(type(container), "to_numpy") and getattr(container, "ndim", 0) == 1


def list_fields(container: Any) -> list[tuple[Any, Any]]:
    """Return the (name, value) pairs of a frame, Series, mapping or record; otherwise []."""
    if hasattr(container, "_asdict"):
        return list(container._asdict().items())
    if is_dataclass(container):
        return list(vars(container).items())
    if hasattr(type(container), "items"):
        return list(container.items())
    names = getattr(getattr(container, "dtype", None), "names", None)
    return [(name, container[name]) for name in names or getattr(container, "columns", ())]


def require_aligned_rows(columns: Sequence[Column], names: Sequence[str]) -> None:
    """Raise ValueError unless all the `columns` that have row labels have the same ones."""
    indexes = [
        (name, column.row_labels)
        for name, column in zip(names, columns, strict=True)
        if column.row_labels is not None
    ]
    for name, index in indexes[1:]:
        first_name, first_index = indexes[0]
        if hasattr(index, "equals") and index.equals(first_index):
            continue
        for position, labels in enumerate(zip(first_index, index, strict=True)):
            if str(labels[0]) != str(labels[1]):
                raise ValueError(
                    translate(
                        "{first!r} and {second!r} have different row labels at position "
                        "{position:,}: {labels[0]!r} != {labels[1]!r}. Select both from one "
                        "DataFrame, or use .to_numpy() to pair the rows by position.",
                        first=first_name,
                        second=name,
                        position=position,
                        labels=labels,
                    )
                )


def _require_size_within_limit(rows: Any, column_count: int) -> None:
    """Check the size before converting: a range is small in memory, but its array need not be."""
    shape = getattr(rows, "shape", None)
    if isinstance(rows, Sequence) and rows:
        shape = (
            len(rows),
            len(rows[0]) if isinstance(rows[0], list | tuple | range) else np.size(rows[0]),
        )
    if shape:
        limits.require_table_size(shape[0], column_count or math.prod(shape[1:]))


def _collect_record_fields(rows: Sequence[Any]) -> tuple[list[tuple[Any, Any]], list[Any] | None]:
    """Return (name, values) for each field of `rows`, and their row labels if they have them.

    A row of `DataFrame.iterrows` has its label as `name`, and one of `itertuples` as `Index`.
    """
    records = [dict(list_fields(row)) for row in rows]
    labels = [row.name if is_series(row) else getattr(row, "Index", None) for row in rows]
    names = dict.fromkeys(name for record in records for name in record)
    if isinstance(rows[0], tuple):
        names.pop("Index", None)
    fields = [(name, [record.get(name) for record in records]) for name in names]
    return fields, None if labels[0] is None else labels


def _create_column(label: Any, values: Any, row_labels: Any) -> Column:
    if isinstance(values, Mapping):
        return Column(label, _convert_to_array(list(values.values())), list(values))
    index = getattr(values, "index", None) if is_series(values) else row_labels
    return Column(label, _convert_to_array(values), index, getattr(values, "attrs", {}))


def _convert_to_array(values: Any) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):
        values = values.tolist()  # a masked value becomes None
    array = np.asarray(values)
    # A string dtype would turn a nan beside strings into the label "nan".
    return np.atleast_1d(np.asarray(values, object) if array.dtype.kind in "US" else array)


def _has_nested_values(column: Column) -> bool:
    types = set(map(type, column.values)) if column.values.dtype == object else set()
    return column.values.ndim > 1 or any(
        hasattr(each, "__iter__") and not issubclass(each, str | bytes) for each in types
    )
