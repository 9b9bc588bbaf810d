"""How scaling the features makes elongated contours round."""

from typing import Any

from ..arrays import Gradient
from ..features import SCALINGS
from ..graphics.panel import layout_panels
from ..inputs import arguments, validate_dataset
from ..panels.conditioning import create_slice_panel
from ..panels.cost_curve import create_cost_panel
from ..panels.regression import create_prediction_panel
from ..panels.scene import Scene
from ..text.formatting import format_number
from ..text.language import translate
from . import controls
from .engine.control import Control
from .engine.frame import Report, describe_descent
from .engine.lab import Lab
from .engine.run_cache import RunCache
from .preparation import get_objective


def scaling(X: Any, y: Any, *, gradient: Gradient | None = None) -> Lab:
    """Descend on any number of features, with controls for the scaling, α, the iterations and λ."""
    runs = RunCache(validate_dataset(X, y), gradient)
    objectives = [get_objective(runs, scaling=name) for name in reversed(SCALINGS)]
    limits = [objective.compute_max_stable_alpha(0) for objective in objectives]
    alpha = controls.create_alpha_control(limits, target=limits[0] / 4)
    lab_controls = [
        Control("scaling", "zscore", arguments.validate_scaling, list(SCALINGS)),
        alpha,
        controls.create_iterations_control(200),
        controls.create_penalty_control(objectives[0], alpha.default),
    ]

    panels = [
        create_prediction_panel(runs.dataset),
        create_slice_panel(),
        create_cost_panel(objectives[0]),
    ]
    return Lab(
        "scaling", runs, lab_controls, layout_panels(panels, [345, 290, 305]), _describe_scene
    )


def _describe_scene(scene: Scene) -> Report:
    elongation = scene.objective.compute_contour_axes(scene.settings["lam"])[0]
    if elongation > 1e6:
        summary = translate("The contours are over a million times as long as they are wide.")
    elif (times := format_number(elongation, 2)) == "1":
        summary = translate("The contours are round.")
    else:
        summary = translate("The contours are {times} times as long as they are wide.", times=times)
    return describe_descent(scene, summary, elongation=elongation)
