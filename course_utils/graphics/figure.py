"""The matplotlib renderer, for saved files. It neither uses pyplot nor changes `rcParams`."""

import io
import warnings
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Affine2D, ScaledTranslation

from .axes import FONT_SIZE, Axis
from .marks import BLACK, GREY, Legend, Line, Mark, Region, Text
from .panel import HEIGHT, LABEL_SIZE, LINE_HEIGHT, PADDING, Panel
from .text_layout import wrap_text

DPI = 72  # one point is one pixel
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
# matplotlib ships the first. The Chinese fonts of Windows, macOS and Linux follow, and then
# fonts for other scripts, which might draw Chinese with Japanese glyph shapes.
FONT_FAMILIES = [
    "DejaVu Sans",
    *("Microsoft YaHei", "DengXian", "SimHei", "PingFang SC", "Hiragino Sans GB", "Heiti SC"),
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "WenQuanYi Micro Hei"),
    *("Arial Unicode MS", "Malgun Gothic", "Nirmala UI", "Leelawadee UI", "FreeSerif"),
]
STYLE: dict[Any, Any] = {
    "axes.edgecolor": GREY,
    "axes.labelcolor": BLACK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": LABEL_SIZE,
    "lines.scale_dashes": False,
    "lines.solid_capstyle": "butt",
    "text.parse_math": False,  # a dollar sign in a label is literal
    "xtick.color": GREY,
    "xtick.labelsize": FONT_SIZE,
    "ytick.color": GREY,
    "ytick.labelsize": FONT_SIZE,
}


def use_style() -> AbstractContextManager[None]:
    installed_families = fontManager.get_font_names()
    families = [family for family in FONT_FAMILIES if family in installed_families]
    return matplotlib.style.context(["default", STYLE, {"font.family": families}])


def create_figure(panels: Sequence[Panel], legend: Legend, footer: Sequence[str]) -> Figure:
    """Draw `panels` in a row, above their shared `legend` and the lines of `footer`."""
    width, left = sum(panel.width for panel in panels), 0.0
    lines = [""] * len(legend)
    lines += [row for line in footer for row in wrap_text(line, width - 2 * PADDING, FONT_SIZE, 6)]
    height = HEIGHT + LINE_HEIGHT * len(lines) + PADDING * bool(lines)
    marks: list[Mark] = [
        Text(PADDING, HEIGHT + 12 + LINE_HEIGHT * row, line, anchor="start")
        for row, line in enumerate(lines)
    ]
    for row, (style, label) in enumerate(legend):
        y = marks[row].y
        marks[row] = Text(PADDING + 36, y, label, anchor="start")
        marks.append(style._replace(x=[PADDING, PADDING + 30], y=[y - 4, y - 4]))
    with use_style():
        figure = Figure((width / DPI, height / DPI), DPI)
        for panel in panels:
            box = panel.box
            bounds = [left + box.left, height - box.top - box.height, box.width, box.height]
            draw_panel(figure.add_axes(tuple(np.divide(bounds, [width, height] * 2))), panel)
            left += panel.width
        _draw_in_pixels(figure.axes[0], panels[0], marks)
    return figure


def encode_png(figure: Figure) -> bytes:
    """Rasterise `figure` at two image pixels to a screen pixel."""
    file = io.BytesIO()
    with use_style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser shows the SVG instead
        figure.savefig(file, format="png", dpi=2 * DPI, pil_kwargs={"compress_level": 1})
    return file.getvalue()


def draw_panel(axes: Axes, panel: Panel) -> None:
    for name, axis, ticks, label in (
        ("x", panel.x, panel.x_ticks, panel.x_label),
        ("y", panel.y, panel.y_ticks, panel.y_label),
    ):
        if axis.linear_width:
            functions = axis.apply_scale, axis.invert_scale
            getattr(axes, f"set_{name}scale")("function", functions=functions)
        getattr(axes, f"set_{name}ticks")(list(ticks), list(ticks.values()))
        axes.set(**{f"{name}lim": axis.limits, f"{name}label": "\n".join(label)})
    axes.set_frame_on(bool(panel.x_label or panel.y_label))
    _draw_in_pixels(axes, panel, panel.heading)
    marks = [
        m._replace(x=_clip_values(m.x, panel.x), y=_clip_values(m.y, panel.y)) for m in panel.marks
    ]
    draw_marks(axes, marks)


def draw_marks(axes: Axes, marks: Iterable[Mark], **options: Any) -> None:
    """Add an artist to `axes` for each mark. `options` override the artists' properties."""
    for mark in marks:
        match mark:
            case Line():
                fill, edge_colour, edge_width = mark.marker_style
                properties: dict[str, Any] = {
                    "color": (mark.colour, mark.opacity),
                    "linewidth": mark.width,
                    "linestyle": (0, mark.dashes) if mark.dashes else "-" if mark.width else "",
                    "marker": mark.marker,
                    "markersize": mark.size,
                    "markerfacecolor": fill,
                    "markeredgecolor": edge_colour,
                    "markeredgewidth": edge_width,
                    "clip_on": mark.is_clipped,
                }
                axes.add_line(Line2D(mark.x, mark.y, **properties | options))
            case Text():
                properties = {
                    "size": mark.size,
                    "color": mark.colour,
                    "weight": 700 if mark.is_bold else 400,
                    "ha": ALIGNMENTS[mark.anchor],
                    "path_effects": [withStroke(linewidth=3, foreground="white")] * mark.has_halo,
                }
                axes.text(mark.x, mark.y, mark.text, **properties | options)
            case Region():  # matplotlib starts a new polygon after each NaN
                path = Path(np.column_stack([mark.x, mark.y]))
                axes.add_artist(PathPatch(path, fc=mark.colour, alpha=mark.opacity, lw=0, zorder=2))


def _clip_values(values: Any, axis: Axis) -> Any:
    """Clip `values` that lie so far outside the limits that drawing them would overflow."""
    low, high = sorted(axis.limits)
    return np.clip(values, low - 300 * (high - low), high + 300 * (high - low))


def _draw_in_pixels(axes: Axes, panel: Panel, marks: Iterable[Mark]) -> None:
    """Draw `marks` whose coordinates are pixels from the top left corner of `panel`."""
    inches = Affine2D().translate(-panel.box.left, -panel.box.top).scale(1 / DPI, -1 / DPI)
    corner = ScaledTranslation(0, 1, axes.transAxes)  # type: ignore[arg-type]
    draw_marks(axes, marks, transform=inches + axes.figure.dpi_scale_trans + corner, clip_on=False)
