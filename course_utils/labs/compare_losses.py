"""Move a sigmoid by hand, and compare the log loss with squared error."""

from dataclasses import replace
from typing import Any

import numpy as np

from .. import logistic
from ..fitting.fit import compute_output
from ..graphics.axes import Axis
from ..graphics.panel import layout_panels
from ..inputs import validate_dataset
from ..panels import losses
from ..panels.classification import format_class_names
from ..panels.contours import create_parameter_axis
from ..panels.regression import create_residual_panel
from ..panels.scene import Scene
from ..text.caption import Caption
from ..text.formatting import format_number
from ..text.language import translate
from . import controls
from .engine.frame import Report
from .engine.lab import Lab
from .preparation import prepare_one_feature


def compare_losses(X: Any, y: Any, *, positive: Any = None) -> Lab:
    """Set w and b of a sigmoid over one feature, and see the cost under each loss."""
    dataset = validate_dataset(X, y, classification=True, positive=positive)
    runs, objective = prepare_one_feature(dataset, "compare_losses")
    lower, median, upper = np.percentile(objective.X, [25, 50, 75])
    w_radius = 12 / (
        upper - lower or np.ptp(objective.X)
    )  # enough for a near step in the middle half
    w = controls.create_parameter_control("w", 0, w_radius, fallback=0)
    w = replace(w, default=w.options[w.find_nearest_index(w_radius / 10)])
    b = controls.create_parameter_control("b", 0, w_radius * abs(median) + 5, fallback=0)
    w_axis = create_parameter_axis("w", objective, (w.options[0], w.options[-1]))
    sigmoid = create_residual_panel(dataset)
    label = translate("P({name})", name=format_class_names(dataset)[1])
    log_axis = Axis(
        translate("cost J"), (0, 1.5 * w_radius * np.abs(objective.X - median).mean() / 2)
    )
    panels = [
        replace(sigmoid, y=Axis(label, sigmoid.y.limits, {0: "0", 0.5: "0.5", 1: "1"})),
        losses.create_loss_panel(
            "log_loss", translate("Log loss"), w_axis, log_axis, logistic.loss
        ),
        losses.create_loss_panel(
            "squared_error",
            translate("Squared error"),
            w_axis,
            Axis("", (0, 0.5)),
            losses.compute_squared_error,
        ),
        losses.create_row_loss_panel(sigmoid.x),
    ]
    return Lab(
        "compare_losses", runs, [w, b], layout_panels(panels, [335, 210, 195, 200]), _describe_scene
    )


def _describe_scene(scene: Scene) -> Report:
    objective, cost = scene.objective, scene.fit.costs[0]
    z = compute_output(scene.fit, objective.X)
    squared_error = losses.compute_squared_error(z, objective.y).mean()
    mistake_count = int(np.sum((z >= 0) != objective.y))
    detail = translate(
        "the cost is {log_loss} under log loss, and {squared_error} under squared error.",
        log_loss=format_number(cost, 3),
        squared_error=format_number(squared_error, 3),
    )
    headline = translate(
        "{count:,} of {total:,} rows wrong", count=mistake_count, total=objective.m
    )
    caption = Caption(
        "info" if mistake_count else "success", headline, detail, (scene.fit.equation,)
    )
    return Report(caption, scores={"log_loss": cost, "squared_error": squared_error})
