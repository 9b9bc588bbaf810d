"""What a lab shows for one state: marks by panel and layer, and a report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from ...fitting.advice import AdjustableSettings, Advice
from ...fitting.verdict import Verdict, diagnose_run
from ...graphics.marks import Legend, Mark
from ...graphics.picture import Picture
from ...panels.scene import Scene, ScenePanel
from ...text.caption import Caption

MAX_EQUATION_TERMS = 3


class Report(NamedTuple):
    caption: Caption
    changes: Mapping[str, Any] = {}  # the settings that it advises
    scores: Mapping[str, float | None] = {}


@dataclass(frozen=True)
class Frame:
    caption: Caption
    changes: Mapping[str, Any]
    scores: Mapping[str, float | None]
    scene: Scene  # its fit is None if the user's gradient raised
    panels: Sequence[ScenePanel]
    layers: Mapping[str, Mapping[str, Sequence[Mark]]]  # by panel id, then "data", "pins", "model"
    pin_legend: Legend

    @cached_property
    def picture(self) -> Picture:
        panels = [replace(panel, marks=self.list_marks(panel.id)) for panel in self.panels]
        return Picture(panels, self.format_caption(), self.pin_legend)

    def list_marks(self, panel_id: str) -> list[Mark]:
        return [mark for marks in self.layers[panel_id].values() for mark in marks]

    def format_caption(self) -> str:
        """Return the caption as text, with the advice as a sentence in place of its button."""
        detail = str(Advice(self.caption.detail, dict(self.changes)))
        return repr(replace(self.caption, detail=detail))


def describe_descent(
    scene: Scene, summary: str = "", verdict: Verdict | None = None, **scores: float | None
) -> Report:
    """Report the verdict, a line of scores, and the equation if it is short enough to read."""
    verdict = verdict or diagnose_run(scene.fit.history, AdjustableSettings(scene.settings))
    is_short = scene.objective.features.degree == 1 and scene.objective.n <= MAX_EQUATION_TERMS
    notes = filter(None, [summary, scene.fit.equation if is_short else ""])
    caption = verdict._replace(advice=Advice(verdict.advice.reason, {})).build_caption(*notes)
    return Report(caption, verdict.advice.changes, scores)
