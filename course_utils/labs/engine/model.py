"""The model behind a lab's views: it holds the state, validates changes and computes the frame."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import lru_cache
from threading import RLock
from typing import Any, Self

import numpy as np

from ...graphics.marks import Mark
from ...panels.scene import Scene, ScenePanel
from ...text.language import translate
from ...text.user_code import TruncatedOutput, format_exception_caption
from .control import Control
from .frame import Frame, Report
from .pins import PIN_STYLES, build_pin_legend, restyle_pinned_marks
from .run_cache import DATA_SETTINGS, RunCache
from .state import MAX_PINS, LabState

MAX_PRINTED_LINES = 3


class LabModel:
    """`name` is the lab's function in `labs`, and `describe` reports on a fitted scene."""

    def __init__(
        self,
        name: str,
        runs: RunCache,
        controls: Sequence[Control],
        panels: Sequence[ScenePanel],
        describe: Callable[[Scene], Report],
    ) -> None:
        self.name, self.runs, self.panels, self._describe = name, runs, panels, describe
        self.controls = {control.name: control for control in controls}
        self.state = LabState({}).update_settings({c.name: c.default for c in controls})
        self._display_names = {control.name for control in controls if control.is_display}
        self.observers: list[Callable[[], None]] = []
        self.lock = RLock()  # a kernel may handle widget messages on another thread
        self.clear_cache()

    @property
    def frame(self) -> Frame:
        with self.lock:
            return self._get_frame(self.state)

    def validate_settings(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        if unknown := settings.keys() - self.controls.keys():
            names = ", ".join(self.controls)
            raise ValueError(
                translate("This lab has {names}, but no {name}.", names=names, name=min(unknown))
            )
        return {name: self.controls[name].validate(value) for name, value in settings.items()}

    def create_pin(self, state: LabState) -> LabState:
        """Return the part of `state` that determines its run."""
        names = self.controls.keys() - self._display_names
        return replace(state.select_settings(names), edits=state.edits)

    def commit_state(self, state: LabState, source: object = None) -> Self:
        """Adopt `state` if it can be fitted, and notify every observer other than `source`."""
        with self.lock:
            if state != self.state:
                self.runs.prepare_scene(state)
                self.state = state
                for observer in self.observers:
                    if observer != source:
                        observer()
        return self

    def clear_cache(self) -> None:
        """Free what can be recomputed, since a notebook's output history keeps every lab alive."""
        self.runs.clear_cache()
        self._get_frame = lru_cache(maxsize=1)(self._build_frame)
        self._get_pin_scene = lru_cache(MAX_PINS)(self.runs.fit_scene)
        # A cached layer is the same object in the next frame, so it is not rendered again.
        self._get_data_layer = lru_cache(len(self.panels))(self._draw_data)
        self._get_pin_layer = lru_cache(len(self.panels))(self._draw_pins)

    @np.errstate(all="ignore")  # a diverged run overflows, and its verdict says so
    def _build_frame(self, state: LabState) -> Frame:
        """Return the frame of `state`. A user gradient's errors and prints go in its caption."""
        panels = [panel for panel in self.panels if panel.view in ("", state.settings.get("view"))]
        layers = {
            panel.id: {
                "data": self._get_data_layer(panel, self._select_data_state(panel, state)),
                "pins": [],
                "model": [],
            }
            for panel in panels
        }
        scene, output = self.runs.prepare_scene(state), TruncatedOutput()
        try:
            with redirect_stdout(output if self.runs.gradient else sys.stdout):
                scene = self.runs.fit_scene(state)
                for panel in panels:
                    shared = state.select_settings([*self._display_names, *panel.axis_settings])
                    pins = self._get_pin_layer(panel, state.pins, shared)
                    layers[panel.id] |= {"pins": pins, "model": panel.draw_model(scene)}
                caption, changes, scores = self._describe(scene)
        except Exception as error:  # raised in a widget callback, it would reach only Jupyter's log
            caption, changes, scores = Report(format_exception_caption(error))
        notes = (
            *self.runs.get_stale_gradient_warnings(),
            *caption.notes,
            *(panel.remark for panel in panels if panel.remark),
            *output.format_notes(MAX_PRINTED_LINES),
        )
        caption = replace(caption, notes=notes)
        return Frame(caption, changes, scores, scene, panels, layers, build_pin_legend(state))

    def _select_data_state(self, panel: ScenePanel, state: LabState) -> LabState:
        names = [*self._display_names, *panel.axis_settings, *DATA_SETTINGS]
        return replace(state.select_settings(names), edits=state.edits)

    def _draw_data(self, panel: ScenePanel, state: LabState) -> list[Mark]:
        return panel.draw_data(self.runs.prepare_scene(state))

    def _draw_pins(
        self, panel: ScenePanel, pins: Sequence[LabState], shared: LabState
    ) -> list[Mark]:
        """Draw each pin whose run is unchanged by the `shared` display and axis settings."""
        marks: list[Mark] = []
        for style, pin in zip(PIN_STYLES, pins, strict=False):
            shown = pin.update_settings(shared.settings)
            if self.create_pin(shown) == pin:
                scene = self._get_pin_scene(pin)._replace(settings=shown.settings)
                marks += restyle_pinned_marks(
                    panel.draw_data(scene) + panel.draw_model(scene), style
                )
        return marks
