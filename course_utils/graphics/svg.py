"""The SVG renderer. A layer is a string of SVG elements in a panel's pixel coordinates."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from html import escape
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

import numpy as np

from ..arrays import Array
from ..text.caption import escape_text
from .axes import FONT_SIZE
from .marks import GREY, Legend, Line, Mark, Region, Text, join_polylines
from .panel import HEIGHT, LABEL_SIZE, LINE_HEIGHT, PADDING, Panel

type Transform = Callable[[Any, Any], tuple[Any, Any]]

CONTROL_CHARACTERS = re.compile("[\x00-\x1f]")  # XML forbids most of them
MAX_PIXELS = 1e5  # a browser draws lines to farther points wrongly
GAP = "nan,nan"
MARKER_VERTICES = {
    "^": [-1j, 1 + 1j, -1 + 1j],
    ">": [1, -1 + 1j, -1 - 1j],
    "s": [1 + 1j, 1 - 1j, -1 - 1j, -1 + 1j],
    "x": [0, 1 + 1j, -1 - 1j, 0, 1 - 1j, -1 + 1j],
    "*": np.exp(1j * np.pi * (np.arange(10) / 5 - 0.5)) * np.tile([1, 0.382], 5),
}


def render_document(panel: Panel) -> str:
    """Render `panel` as a standalone SVG document."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {panel.width} {HEIGHT}" '
        'font-family="system-ui,sans-serif" stroke-linejoin="round" style="background:white">'
        f"{render_axes(panel)}{render_layer(panel, panel.marks)}</svg>"
    )


@np.errstate(over="ignore")  # coordinates are clipped
def render_layer(panel: Panel, marks: Sequence[Mark]) -> str:
    """Render `marks`, given in data coordinates, in the plot area of `panel`."""
    left, top, width, height = panel.box

    def transform_to_pixels(x: Any, y: Any) -> tuple[Array, Array]:
        return panel.x.normalize_values(x) * width, (1 - panel.y.normalize_values(y)) * height

    return "".join(
        f'<svg x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}" '
        f'overflow="{"hidden" if is_clipped else "visible"}">'
        f"{_render_marks(group, transform_to_pixels)}</svg>"
        for is_clipped, group in groupby(marks, attrgetter("is_clipped"))
    )


def render_axes(panel: Panel) -> str:
    """Render the spines, ticks, axis labels, title and legend of `panel`."""
    left, top, width, height = panel.box
    bottom = top + height
    xs = left + width * panel.x.normalize_values(list(panel.x_ticks))
    ys = bottom - height * panel.y.normalize_values(list(panel.y_ticks))
    spines = Line([left, left, left + width], [top, bottom, bottom], GREY, 0.8)
    marks: list[Mark] = [
        *panel.heading,
        *[spines] * bool(panel.x_label or panel.y_label),
        spines._replace(x=join_polylines(xs, xs), y=join_polylines(bottom, 0 * xs + bottom + 3.5)),
        spines._replace(x=join_polylines(left, 0 * ys + left - 3.5), y=join_polylines(ys, ys)),
    ]
    for x, label in zip(xs, panel.x_ticks.values(), strict=True):
        marks += _split_lines(Text(x, bottom + LINE_HEIGHT, label, FONT_SIZE, GREY))
    for y, label in zip(ys, panel.y_ticks.values(), strict=True):
        marks += _split_lines(
            Text(left - 7, y + 4 - 7 * label.count("\n"), label, FONT_SIZE, GREY, "end")
        )
    baseline = bottom + panel.margins[1] - PADDING - LINE_HEIGHT * (len(panel.x_label) - 1)
    marks += _split_lines(Text(left + width / 2, baseline, "\n".join(panel.x_label), LABEL_SIZE))
    y_label = _split_lines(
        Text(-top - height / 2, LINE_HEIGHT, "\n".join(panel.y_label), LABEL_SIZE)
    )
    return f'{_render_marks(marks)}<g transform="rotate(-90)">{_render_marks(y_label)}</g>'


def render_legend(legend: Legend) -> str:
    """Render a legend that several panels share, as HTML."""
    return " ".join(
        f'<span><svg width="34" height="8">{_render_marks([style._replace(x=[0, 30], y=[4, 4])])}'
        f"</svg>{escape_text(label)}</span>"
        for style, label in legend
    )


def _split_lines(text: Text) -> list[Mark]:
    lines = enumerate(text.text.splitlines())
    return [text._replace(y=text.y + 1.2 * text.size * row, text=line) for row, line in lines]


def _render_marks(marks: Iterable[Mark], transform: Transform = lambda x, y: (x, y)) -> str:
    """The points of all `marks` are transformed and formatted together, which is much faster."""
    marks = list(marks)
    x = np.concatenate([[], *(mark.x for mark in marks)], axis=None)
    y = np.concatenate([[], *(mark.y for mark in marks)], axis=None)
    points = iter(_format_points(*transform(x, y)))
    return "".join([_render_mark(mark, points) for mark in marks])


def _render_mark(mark: Mark, remaining_points: Iterator[str]) -> str:
    if isinstance(mark, Text):
        x, y = next(remaining_points).split(",")
        halo = ' stroke="white" stroke-width="3" paint-order="stroke"' * mark.has_halo
        return (
            f'<text x="{x}" y="{y}" font-size="{mark.size}" fill="{mark.colour}"{halo} '
            f'text-anchor="{mark.anchor}" font-weight="{600 if mark.is_bold else 400}">'
            f"{escape(CONTROL_CHARACTERS.sub('', mark.text))}</text>"
        )
    points = list(islice(remaining_points, len(mark.x)))
    if isinstance(mark, Region):
        return (
            f'<path d="{_format_path(points)}" fill="{mark.colour}" fill-opacity="{mark.opacity}"/>'
        )
    return _render_stroke(mark, points) + _render_markers(mark, points)


def _render_stroke(line: Line, points: list[str]) -> str:
    if not line.width:
        return ""
    return (
        f'<path d="{_format_path(points)}" fill="none" stroke="{line.colour}" '
        f'stroke-width="{line.width:.3g}" stroke-opacity="{line.opacity}" '
        f'stroke-dasharray="{" ".join(map(str, line.dashes)) or "none"}"/>'
    )


def _render_markers(line: Line, points: list[str]) -> str:
    """Elements are slow to lay out, so only a filled, draggable marker has one of its own."""
    if not line.marker:
        return ""
    fill, edge_colour, edge_width = line.marker_style
    shape = _format_marker(line.marker, line.size / 2)
    separator = '"/><path d="' if len(line.ids) and not line.is_hollow else ""
    markers = separator.join([f"M{point}{shape}" for point in points if point != GAP])
    # In one element, white edges would otherwise be painted over every overlapping marker.
    role = 'class="lab-handle"' if len(line.ids) else 'paint-order="stroke"'
    return (
        f'<g fill="{fill}" stroke="{edge_colour}" stroke-width="{edge_width}" {role}>'
        f'<path d="{markers}"/></g>'
    )


@cache
def _format_marker(marker: str, radius: float) -> str:
    if marker == "o":
        arc = f"a{radius},{radius} 0 1 0 "
        return f"m{-radius},0{arc}{2 * radius},0{arc}{-2 * radius},0"
    offsets = np.diff(radius * np.array(MARKER_VERTICES[marker]), prepend=0)
    return f"m{' '.join(_format_points(offsets.real, offsets.imag))}z"


def _format_points(x: Array, y: Array) -> list[str]:
    """Return pairs such as `1.5,20.0`, or `GAP` if either is NaN. One `%` call formats them all."""
    pairs = np.array([x, y], dtype=float).clip(-MAX_PIXELS, MAX_PIXELS)
    pairs += 0 * pairs[::-1]  # spreads NaN to both coordinates
    return ("%.1f,%.1f " * len(x) % tuple(pairs.ravel("F").tolist())).split()


def _format_path(points: list[str]) -> str:
    return "".join(f"M{part}" for part in " ".join(points).split(GAP) if part.strip())
