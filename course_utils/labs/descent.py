"""Gradient descent on a line: the fit, the cost curve and the path across the contours."""

from typing import Any

import numpy as np

from ..arrays import Gradient
from ..graphics.panel import layout_panels
from ..inputs import validate_dataset
from ..panels.contours import create_contour_panel, create_parameter_axis
from ..panels.cost_curve import create_cost_panel
from ..panels.regression import create_curve_panel
from ..panels.scene import Scene
from ..panels.surface import create_surface_panel
from ..text.language import translate
from . import controls
from .engine.frame import describe_descent
from .engine.lab import Lab
from .preparation import compute_contour_radii, prepare_one_feature


def descent(X: Any, y: Any, *, gradient: Gradient | None = None) -> Lab:
    """Descend on one feature, with controls for α, the iterations and the start."""
    runs, objective = prepare_one_feature(validate_dataset(X, y), "descent", gradient)
    limit, minimum = objective.compute_max_stable_alpha(0), objective.find_optimum(0).parameters
    lab_controls = [
        controls.create_alpha_control([limit], target=min(limit / 2, 0.1)),
        controls.create_iterations_control(1500, is_playable=True),
        controls.create_pair_control("start", (0.0, 0.0)),
        *controls.create_view_controls(),
    ]
    # The contours are centred on the minimum, and include the default start at w = 0, b = 0.
    radii = np.maximum(
        1.3 * abs(minimum), compute_contour_radii(objective, objective.cost_at_zero) / 5
    )
    limits = zip(minimum - radii, minimum + radii, strict=True)
    w_axis, b_axis = [
        create_parameter_axis(name, objective, pair)
        for name, pair in zip("wb", limits, strict=True)
    ]

    panels = [
        create_curve_panel(runs.dataset, has_optimum=True),
        create_contour_panel(
            w_axis, b_axis, translate("Click or drag to set the start."), _set_start
        ),
        create_surface_panel(w_axis, b_axis),
        create_cost_panel(objective),
    ]
    return Lab(
        "descent", runs, lab_controls, layout_panels(panels, [335, 340, 340, 265]), describe_descent
    )


def _set_start(scene: Scene, w: float, b: float) -> dict[str, Any]:
    return {"start": scene.objective.features.terms.unscale_parameters(np.array([w]), b)}
