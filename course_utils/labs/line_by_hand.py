"""Fit a line by hand, and watch its cost."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..fitting.fit import compute_output
from ..fitting.verdict import describe_cost_gap
from ..graphics.axes import Axis
from ..graphics.marks import VERMILION, Mark, create_markers
from ..graphics.panel import layout_panels
from ..inputs import validate_dataset
from ..panels.contours import MINIMUM, create_contour_panel, create_parameter_axis
from ..panels.regression import create_residual_panel
from ..panels.scene import Scene, ScenePanel
from ..panels.surface import create_surface_panel
from ..text.caption import Caption
from ..text.formatting import format_number
from ..text.language import join_sentences, translate
from . import controls
from .engine.frame import Report
from .engine.lab import Lab
from .preparation import compute_contour_radii, prepare_one_feature

CLOSE_FRACTION = 0.002  # of the cost of the best horizontal line
HANDLE_IDS = ["left", "right"]


def line_by_hand(X: Any, y: Any) -> Lab:
    """Set w and b by slider, by two handles on the line, or on the contours."""
    runs, objective = prepare_one_feature(validate_dataset(X, y), "line_by_hand")
    w, b = objective.find_optimum(0).parameters
    w_radius, b_radius = 1.3 * compute_contour_radii(
        objective, objective.baseline_cost or objective.cost_at_zero
    )
    sliders = [
        controls.create_parameter_control("w", w, w_radius, fallback=0),
        controls.create_parameter_control(
            "b", b, b_radius, fallback=objective.y.mean() - b_radius / 3
        ),
    ]
    labels = {False: translate("Show minimum"), True: translate("Hide minimum")}
    toggles = [
        controls.create_toggle_control("show_optimum", labels),
        *controls.create_view_controls(),
    ]
    w_axis, b_axis = [
        create_parameter_axis(c.name, objective, (c.options[0], c.options[-1])) for c in sliders
    ]

    hint = translate("Drag the point, or click anywhere.")
    panels = [
        _attach_handles(create_residual_panel(runs.dataset), w_axis, b_axis),
        create_contour_panel(w_axis, b_axis, hint, lambda scene, w, b: {"w": w, "b": b}),
        create_surface_panel(w_axis, b_axis),
    ]
    # The button names the minimum, which the legend must not announce while it is hidden.
    panels = [
        replace(p, legend=[item for item in p.legend if item[0] is not MINIMUM]) for p in panels
    ]
    return Lab(
        "line_by_hand", runs, sliders + toggles, layout_panels(panels, [350] * 3), _describe_scene
    )


def _attach_handles(panel: ScenePanel, w_axis: Axis, b_axis: Axis) -> ScenePanel:
    """Add two handles to the line. Dragging one pivots the line about the other."""
    x = panel.x.interpolate_values([0.025, 0.975])

    def compute_heights(scene: Scene) -> Array:
        return compute_output(scene.fit, scene.objective.features(x[:, None]))

    def draw_model(scene: Scene) -> list[Mark]:
        y = np.clip(compute_heights(scene), *panel.y.limits)  # a handle stays within reach
        return [
            *panel.draw_model(scene),
            create_markers(x, y, VERMILION, "s", 12, is_clipped=False, ids=HANDLE_IDS),
        ]

    def drag_handle(scene: Scene, mark_id: Any, origin: Array, position: Array) -> dict[str, Any]:
        if mark_id not in HANDLE_IDS:
            return {}
        heights, (left, right) = compute_heights(scene), scene.objective.features(x[:, None])[:, 0]
        heights[HANDLE_IDS.index(mark_id)] = panel.y.interpolate_values(position[1])
        w = (heights[1] - heights[0]) / (right - left)
        return {"w": w_axis.round_value(w), "b": b_axis.round_value(heights[0] - w * left)}

    hint = translate("Drag a square or a point. Double-click to add one.")
    return replace(panel, draw_model=draw_model, drag=drag_handle, hint=hint)


def _describe_scene(scene: Scene) -> Report:
    objective, cost = scene.objective, scene.fit.costs[0]
    detail = translate("the cost is {cost}.", cost=format_number(cost))
    tolerance = CLOSE_FRACTION * objective.baseline_cost + objective.rounding_error**2
    is_close = cost - objective.find_optimum(0).cost <= tolerance
    if is_close or scene.settings["show_optimum"]:
        detail = join_sentences(detail, describe_cost_gap(objective, 0, cost))
    headline = translate("Near the minimum") if is_close else translate("Above the minimum")
    caption = Caption("success" if is_close else "info", headline, detail, (scene.fit.equation,))
    return Report(caption, scores={"cost": cost})
