"""Edits to a lab's rows, validated alike whether they come from Python, a pointer or a link."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...inputs import Dataset, limits
from ...inputs.arguments import validate_range
from ...text.formatting import format_list
from ...text.language import translate
from .state import LabState, Row

MAX_EDITS = 100


def edit_row(
    dataset: Dataset, state: LabState, row_id: int | None, values: Sequence[Any] | None
) -> LabState:
    """Replace row `row_id` with `values`: a number for each feature, then the target.

    A `row_id` of None appends a row, and `values` of None removes one. Appended rows take the ids
    that follow the original rows', so removing one leaves no edit.
    """
    row_count, row = len(dataset.y), None if values is None else _validate_row(dataset, values)
    edits = dict(state.edits) | {row_count + MAX_EDITS if row_id is None else row_id: row}
    changed = sorted(edit for edit in edits.items() if edit[0] < row_count)
    appended = [edits[key] for key in sorted(edits) if key >= row_count and edits[key]]
    if len(changed) + len(appended) > MAX_EDITS:
        raise ValueError(translate("At most {limit} points can be edited.", limit=MAX_EDITS))
    return replace(state, edits=(*changed, *enumerate(appended, start=row_count)))


def _validate_row(dataset: Dataset, values: Sequence[Any]) -> Row:
    names, limit = [*dataset.names, dataset.target], limits.MAX_MAGNITUDE
    if len(values) != len(names):
        raise ValueError(
            translate("A point needs a value for each of {names}.", names=format_list(names))
        )
    *x, y = (validate_range(name, -limit, limit, v) for name, v in zip(names, values, strict=True))
    return (*x, float(np.round(np.clip(y, 0, 1))) if dataset.has_classes else y)
