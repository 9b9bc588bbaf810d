"""A lab's state: one immutable record, of which every frame is a pure function."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, Self

from ...text.language import translate

MAX_PINS = 4

type Row = tuple[float, ...]  # the features, then the target
type Edits = tuple[tuple[int, Row | None], ...]  # by row id; None removes the row


@dataclass(frozen=True)
class LabState:
    """The values of the controls, the edits to the data, and the pinned runs."""

    settings: Mapping[str, Any] = field(hash=False)
    edits: Edits = ()
    pins: tuple[LabState, ...] = ()

    def update_settings(self, changes: Mapping[str, Any]) -> Self:
        return replace(self, settings=MappingProxyType({**self.settings, **changes}))

    def select_settings(self, names: Collection[str]) -> LabState:
        """Return a state with only the settings in `names`, and with no edits or pins."""
        settings = {name: value for name, value in self.settings.items() if name in names}
        return LabState(MappingProxyType(settings))

    def add_pin(self, pin: LabState) -> Self:
        if pin not in self.pins and len(self.pins) >= MAX_PINS:
            raise ValueError(
                translate(
                    "At most {limit} runs can be pinned. Clear the pins first.", limit=MAX_PINS
                )
            )
        return self if pin in self.pins else replace(self, pins=(*self.pins, pin))
