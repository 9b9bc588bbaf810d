"""The three kinds of mark that every picture consists of. Sizes are in screen pixels."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array

# Okabe and Ito's colours, which stay distinct with any common colour vision deficiency.
BLUE, ORANGE, VERMILION, GREEN, PURPLE = "#0072B2", "#E69F00", "#D55E00", "#009E73", "#CC79A7"
BLACK, GREY, LIGHT_GREY = "#22262B", "#646B73", "#C9CFD6"
DASHED, DOTTED, DASH_DOTTED = (7, 4), (2.5, 3), (10, 3, 3, 3)


class Line(NamedTuple):
    """Points that are joined if `width` > 0 and marked if `marker` is set. NaN breaks the line."""

    x: Any
    y: Any
    colour: str
    width: float = 2
    dashes: tuple[float, ...] = ()
    marker: str = ""  # one of o ^ > s x *
    size: float = 6
    is_hollow: bool = False
    opacity: float = 1
    is_clipped: bool = True
    ids: Any = ()  # one for each point, if the points are draggable
    is_pinnable: bool = False  # whether a pinned run keeps this line

    @property
    def marker_style(self) -> tuple[str, str, float]:
        """The fill colour, edge colour and edge width."""
        return ("none", self.colour, 1) if self.is_hollow else (self.colour, "white", 0.6)


class Text(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    size: float = 12
    colour: str = BLACK
    anchor: str = "middle"  # or "start" or "end"
    is_bold: bool = False
    has_halo: bool = False  # a white outline, for legibility over lines
    is_clipped: bool = False


class Region(NamedTuple):
    """Filled polygons, separated by NaN. A hole has the opposite winding order."""

    x: Any
    y: Any
    colour: str
    opacity: float
    is_clipped: bool = True


type Mark = Line | Text | Region
type Legend = Sequence[tuple[Line, str]]


def create_markers(
    x: Any, y: Any, colour: str, marker: str = "o", size: float = 6, **style: Any
) -> Line:
    return Line(x, y, colour, 0, marker=marker, size=size, **style)


def join_polylines(*vertices: Any) -> Array:
    """Flatten one coordinate of k polylines, with NaN after each.

    Each of `vertices` is a scalar or has shape (k,), and gives one vertex of every polyline.
    """
    return np.column_stack(np.broadcast_arrays(*vertices, np.nan)).ravel()


def create_rectangle(
    left: float, bottom: float, right: float, top: float, colour: str, opacity: float
) -> Region:
    return Region([left, right, right, left], [bottom, bottom, top, top], colour, opacity)
