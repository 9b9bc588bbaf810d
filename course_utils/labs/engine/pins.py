"""The styles and labels of pinned runs."""

from collections.abc import Iterable

from ...graphics.marks import DASH_DOTTED, DOTTED, Legend, Line, Mark
from ...text.language import translate, translate_plural
from ...text.settings import format_settings
from .state import LabState

# Both the colours and the dashes differ, from each other, the current run's and the optimum's.
PIN_STYLES = [
    Line([], [], "#7B3FA0", 2, (14, 5)),
    Line([], [], "#00838F", 2.2, DOTTED),
    Line([], [], "#8A6D00", 2, DASH_DOTTED),
    Line([], [], "#C2377F", 2, (4, 1.5)),
]


def restyle_pinned_marks(marks: Iterable[Mark], style: Line) -> list[Mark]:
    return [
        style._replace(x=mark.x, y=mark.y, marker="s" * (len(mark.x) == 1))
        for mark in marks
        if isinstance(mark, Line) and mark.is_pinnable
    ]


def build_pin_legend(state: LabState) -> Legend:
    """Label each pin by what differs among the pins and the current run."""
    legend = []
    for style, pin in zip(PIN_STYLES, state.pins, strict=False):
        others = [state, *state.pins]
        differences = {
            name: value
            for name, value in pin.settings.items()
            if any(other.settings[name] != value for other in others)
        }
        parts = [format_settings(differences)]
        if any(other.edits != pin.edits for other in others):
            edited = translate_plural(
                "{count} point edited", "{count} points edited", len(pin.edits)
            )
            parts.append(edited if pin.edits else translate("original data"))
        legend.append((style, ", ".join(filter(None, parts)) or translate("pinned run")))
    return legend
