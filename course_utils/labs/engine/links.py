"""A lab's state as the query parameters of a link: text by name, for what differs from a base.

A setting is written as in its text box. `points` is a JSON list of [row id, row or null], and
`pins` a JSON list of such queries.
"""

import json
from collections.abc import Mapping
from dataclasses import replace

from ...inputs.arguments import validate_integer
from ...text.language import translate
from ...text.settings import format_setting_value
from .edits import MAX_EDITS, edit_row
from .model import LabModel
from .state import LabState


def serialize_state(state: LabState, base: LabState) -> dict[str, str]:
    query = {
        name: format_setting_value(value)
        for name, value in state.settings.items()
        if value != base.settings[name]
    }
    if state.edits != base.edits:
        query["points"] = json.dumps(state.edits, separators=(",", ":"))
    if state.pins != base.pins:
        pins = [serialize_state(pin, replace(base, pins=())) for pin in state.pins]
        query["pins"] = json.dumps(pins, separators=(",", ":"), ensure_ascii=False)
    return query


def parse_state(lab: LabModel, query: Mapping[str, str], base: LabState) -> LabState:
    """Invert `serialize_state`, validating each value as typed input. Other names are ignored."""
    try:
        state = _parse_run(lab, query, base)
        if "pins" in query:
            state = replace(state, pins=())
            for pin_query in json.loads(query["pins"]):
                state = state.add_pin(lab.create_pin(_parse_run(lab, pin_query, base)))
                lab.runs.prepare_scene(state.pins[-1])
    except json.JSONDecodeError, TypeError, LookupError, RecursionError:
        raise ValueError(translate("The link is damaged.")) from None
    return state


def _parse_run(lab: LabModel, query: Mapping[str, str], base: LabState) -> LabState:
    controls = [control for control in lab.controls.values() if control.name in query]
    state = base.update_settings({c.name: c.parse_value(query[c.name]) for c in controls})
    if "points" in query:
        state, dataset = replace(state, edits=()), lab.runs.dataset
        for edit in json.loads(query["points"]):
            row_id = validate_integer("index", 0, len(dataset.y) + MAX_EDITS, edit[0])
            state = edit_row(dataset, state, row_id, edit[1])
    return state
