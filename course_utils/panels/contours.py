"""The contours of a line's cost over w and b, with the path of descent and the gradient."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import Array
from ..fitting.objective import Objective
from ..graphics.axes import Axis, Limits
from ..graphics.marks import (
    BLACK,
    GREEN,
    GREY,
    LIGHT_GREY,
    VERMILION,
    Line,
    Mark,
    Text,
    create_markers,
    create_rectangle,
)
from ..text.formatting import format_number
from ..text.language import translate
from .cost_curve import sample_steps
from .scene import Scene, ScenePanel

MINIMUM = create_markers([0], [0], GREEN, "*", 21)
CURRENT = create_markers([], [], VERMILION, size=9)
CONTOUR, GRADIENT = Line([], [], LIGHT_GREY, 1), Line([], [], BLACK, 1.6)
PATH = Line([], [], VERMILION, 1.3, opacity=0.5, is_pinnable=True)
MARKED_STEPS = 25
# Where the contours cross the ray from the minimum along the diagonal, in fractions of the axes.
CONTOUR_OFFSETS = np.array([0.012, 0.03, 0.06, 0.135, 0.21, 0.285, 0.36, 0.435, 0.53, 0.65])
ANGLES = np.append(np.linspace(0, 2 * np.pi, 121), np.nan)


def create_parameter_axis(name: str, objective: Objective, limits: Limits) -> Axis:
    is_raw = objective.scaling == "none"
    return Axis(name if is_raw else translate("{name} (for z-scored x)", name=name), limits)


def create_contour_panel(
    x: Axis, y: Axis, hint: str, to_settings: Callable[[Scene, float, float], dict[str, Any]]
) -> ScenePanel:
    """Labelled contours over `x` (w) and `y` (b). A click applies `to_settings(scene, w, b)`."""
    lows, spans = np.array([x.limits[0], y.limits[0]]), np.ptp([x.limits, y.limits], axis=1)

    def draw_data(scene: Scene) -> list[Mark]:
        # The labels run from the minimum towards the side of the panel with more room.
        is_top_right = np.sum((scene.objective.find_optimum(0).parameters - lows) / spans) > 1.1
        rings, levels, crossings = compute_contours(
            scene.objective, -spans if is_top_right else spans
        )
        fractions = (crossings - lows) / spans
        is_labelled = (CONTOUR_OFFSETS > 0.05) & (np.abs(fractions - 0.5).max(axis=1) < 0.46)
        marks: list[Mark] = [CONTOUR._replace(x=rings[:, 0], y=rings[:, 1])]
        return marks + [
            Text(w, b - 0.02 * spans[1], format_number(level, 6), colour=GREY, has_halo=True)
            for level, (w, b) in zip(levels[is_labelled], crossings[is_labelled], strict=True)
        ]

    def draw_model(scene: Scene) -> list[Mark]:
        path, minimum = scene.fit.history.path, scene.objective.find_optimum(0).parameters
        fractions = np.clip((path[:MARKED_STEPS] - lows) / spans, -1e6, 1e6)
        offset = np.clip((path[-1] - minimum) / spans, -1e6, 1e6)
        # Axis fractions keep the products finite, and make the arrow's length constant on screen.
        direction = complex(*-scene.objective.moments @ (offset * spans / spans.max()) / spans)
        overlays = _draw_inset(fractions)
        if np.abs(offset).max() > 0.04 and direction:
            tip = complex(*(minimum - lows) / spans + offset) + 0.17 * (
                unit := direction / abs(direction)
            )
            arrow = tip + unit * np.array([-0.17, 0, np.nan, -0.04 + 0.025j, 0, -0.04 - 0.025j])
            overlays.insert(0, GRADIENT._replace(x=arrow.real, y=arrow.imag))
        *steps, current = draw_path(path[sample_steps(len(path) - 1)])
        return [
            *[MINIMUM._replace(x=minimum[:1], y=minimum[1:])]
            * scene.settings.get("show_optimum", True),
            *steps,
            *(
                m._replace(x=x.interpolate_values(m.x), y=y.interpolate_values(m.y))
                for m in overlays
            ),
            current,
            create_markers(
                path[:1, 0], path[:1, 1], VERMILION, size=17, is_hollow=True, ids=["start"]
            ),
        ]

    return ScenePanel(
        x,
        y,
        legend=[
            (CURRENT, translate("model")),
            (MINIMUM, translate("minimum")),
            (GRADIENT, translate("−gradient")),
        ],
        id="contours",
        name=translate("Contours"),
        draw_data=draw_data,
        draw_model=draw_model,
        view="contours",
        cursor="crosshair",
        hint=hint,
        drag=lambda scene, _, origin, at: to_settings(
            scene, x.pick_value(at[0]), y.pick_value(at[1])
        ),
    )


def compute_contours(objective: Objective, spans: Array) -> tuple[Array, Array, Array]:
    """Return ellipses of equal cost at round levels, for axes whose lengths are `spans`.

    Returns
    -------
    rings : the [w, b] vertices of all ellipses, separated by NaN.
    levels : the cost on each ellipse.
    crossings : the [w, b] at which each ellipse crosses the ray along `spans`.
    """
    minimum, hessian = objective.find_optimum(0), objective.moments
    curvature = spans @ hessian @ spans  # J = minimum + ½ curvature · offset² on the ray
    gaps = 0.5 * curvature * CONTOUR_OFFSETS**2
    levels = np.array([round(minimum.cost + gap, -math.floor(math.log10(gap / 3))) for gap in gaps])
    radii = np.sqrt(2 * np.maximum(levels - minimum.cost, 0))
    unit_ring = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]) @ np.linalg.inv(
        np.linalg.cholesky(hessian)
    )
    rings = np.vstack([radius * unit_ring for radius in radii]) + minimum.parameters
    return rings, levels, minimum.parameters + np.outer(radii / np.sqrt(curvature), spans)


def draw_path(points: Array) -> list[Line]:
    """Join the rows of `points`, and mark the first steps and the last."""
    x, y = points.T
    return [
        PATH._replace(x=x, y=y),
        create_markers(x[:MARKED_STEPS], y[:MARKED_STEPS], VERMILION, size=4.5),
        CURRENT._replace(x=x[-1:], y=y[-1:]),
    ]


def _draw_inset(fractions: Array) -> list[Any]:
    """Enlarge the first steps, in fractions of the axes, if they oscillate along one flat line."""
    points = fractions[:9]
    steps, extents = np.diff(points, axis=0), np.ptp(points, axis=0)
    is_reversal = np.sum(steps[:-1] * steps[1:], axis=1) < 0
    if len(steps) < 2 or not (
        is_reversal.all() and 0 < extents.min() < 0.15 * extents.max() < 0.15
    ):
        return []
    x, y = ((points - points.min(axis=0)) / extents * [0.36, 0.24] + 0.06).T
    return [
        create_rectangle(0.02, 0.02, 0.46, 0.42, "#F1F3F5", 0.95),
        Text(0.24, 0.34, translate("enlarged"), colour=GREY),
        Line(x, y, VERMILION, 1.3, marker="o", size=4.5),
    ]
