"""Hit testing, and the change of state that each pointer gesture makes.

A position is a pair of fractions of a panel's axes, with (0, 0) at the bottom left.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array
from ...panels.scene import Scene, ScenePanel
from ...text.language import translate
from .edits import edit_row
from .model import LabModel
from .state import LabState

HIT_MARGINS = {"mouse": 5, "pen": 8, "touch": 16, "keyboard": np.inf}  # pixels around a marker


class Gesture(NamedTuple):
    """What the pointer hit when it was pressed."""

    id: Any
    scene: Scene
    panel: ScenePanel
    origin: Array
    mark_id: int | str | None  # a row's id, a handle's name, or None for the background
    mark_position: Array


def start_gesture(lab: LabModel, request: Mapping[str, Any]) -> Gesture:
    """Find the draggable mark nearest to the request's origin, within the device's margin."""
    (panel,) = (panel for panel in lab.frame.panels if panel.id == request["panel"])
    origin = np.array(request["origin"], dtype=float)
    nearest = HIT_MARGINS[request["device"]], None, origin
    marks: list[Any] = lab.frame.list_marks(panel.id)
    for mark in (mark for mark in marks if len(getattr(mark, "ids", ()))):
        positions = np.column_stack(
            [panel.x.normalize_values(mark.x), panel.y.normalize_values(mark.y)]
        )
        distances = np.hypot(*((positions - origin) * panel.box[2:]).T) - mark.size / 2
        if distances[index := distances.argmin()] < nearest[0]:
            nearest = distances[index], np.asarray(mark.ids)[index].item(), positions[index]
    return Gesture(request["gesture"], lab.frame.scene, panel, origin, *nearest[1:])


def apply_drag(lab: LabModel, gesture: Gesture, position: Array) -> LabState:
    """Move the gesture's mark as far as the pointer has moved, or pass the drag to the panel."""
    _, scene, panel, origin, mark_id, mark_position = gesture
    target = np.clip(mark_position + position - origin, 0.01, 0.99)
    if not isinstance(mark_id, int):
        changes = panel.drag and panel.drag(scene, mark_id, origin, target if mark_id else position)
        return lab.state.update_settings(lab.validate_settings(changes or {}))
    if np.array_equal(position, origin):
        return lab.state
    rows = scene.training if mark_id in scene.training.row_ids else scene.validation
    index = np.searchsorted(rows.row_ids, mark_id)
    return _write_position(lab, panel, mark_id, [*rows.X[index], rows.y[index]], target)


def apply_edit(lab: LabModel, gesture: Gesture, action: str) -> LabState:
    """Remove the gesture's row, or add one at its origin. "toggle" removes if it hit a row."""
    if isinstance(gesture.mark_id, int) and action != "add":
        return edit_row(lab.runs.dataset, lab.state, gesture.mark_id, None)
    if action == "remove":
        return lab.state
    if not gesture.panel.columns:
        return apply_drag(lab, gesture._replace(mark_id=None), gesture.origin)
    if None in gesture.panel.columns:
        raise ValueError(
            translate("This plot does not show a new point's features. Use lab.add_point.")
        )
    row = [0] * len(lab.runs.dataset.names) + [lab.state.settings.get("new_class", 0)]
    return _write_position(lab, gesture.panel, None, row, gesture.origin)


def _write_position(
    lab: LabModel, panel: ScenePanel, row_id: int | None, row: list[Any], position: Array
) -> LabState:
    for column, axis, fraction in zip(panel.columns, (panel.x, panel.y), position, strict=True):
        if column is not None:
            row[column] = axis.pick_value(fraction)
    return edit_row(lab.runs.dataset, lab.state, row_id, row)
