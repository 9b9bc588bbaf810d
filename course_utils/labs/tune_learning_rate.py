"""Gradient descent on w alone: the parabola J(w), its tangent and the steps."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from typing import Any

import numpy as np

from .. import linear
from ..arrays import Array
from ..descent import descend
from ..fitting.history import History
from ..fitting.objective import Objective
from ..graphics.panel import layout_panels
from ..inputs import arguments, validate_dataset
from ..panels.contours import create_parameter_axis
from ..panels.parabola import create_parabola_panel, find_vertex
from ..panels.regression import create_curve_panel
from ..panels.scene import Scene
from ..text.caption import Caption, Severity
from ..text.formatting import format_number, generate_round_values, round_down
from ..text.language import join_sentences, translate, translate_plural
from . import controls
from .engine.control import Control
from .engine.frame import Report
from .engine.lab import Lab
from .engine.run_cache import RunCache
from .preparation import get_objective, prepare_one_feature

MAX_ITERATIONS = 1000
MAX_GROWTH = 1e6  # of the distance from the minimum; a run stops beyond it


class SlopeRunCache(RunCache):
    """Descends on w from 0, with b fixed at the optimum of the unedited rows."""

    def run_descent(self, objective: Objective, settings: Mapping[str, Any]) -> History:
        def compute_gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
            return linear.gradient(X, y, w, b)[0], 0

        b = get_objective(self).find_optimum(0).parameters[1]
        limit = MAX_GROWTH * abs(find_vertex(objective, b))
        steps = descend(
            compute_gradient, objective.X, objective.y, np.zeros(1), b, settings["alpha"]
        )
        bounded = takewhile(
            lambda step: abs(step[0][0]) <= limit, islice(steps, settings["iterations"])
        )
        path = np.array([[0, b], *([w[0], b] for w, _ in bounded)])
        history = History.create(objective, settings["alpha"], 0)
        return replace(history, path=path, cost_cache=objective.compute_costs(path, 0))


def tune_learning_rate(X: Any, y: Any) -> Lab:
    """Descend on w with b fixed at its best value, with controls for α and the iterations."""
    runs, objective = prepare_one_feature(
        validate_dataset(X, y), "tune_learning_rate", runs_type=SlopeRunCache
    )
    limit, best_w = 2 / objective.moments[0, 0], objective.find_optimum(0).parameters[0]
    alpha = controls.create_alpha_control([limit], target=limit / 12)
    alphas = {
        *generate_round_values(limit / 10, 1.3 * limit, controls.FINE_MANTISSAS),
        *alpha.options,
    }
    lab_controls = [
        replace(
            alpha, options=sorted(value for value in alphas if limit / 100 < value < 2 * limit)
        ),
        Control(
            "iterations",
            5,
            partial(arguments.validate_integer, "iterations", 0, MAX_ITERATIONS),
            range(31),
            is_playable=True,
        ),
    ]
    radius = 1.5 * max(
        abs(best_w), (objective.target_scale or 1) / np.sqrt(objective.moments[0, 0]) / 100
    )
    w_axis = create_parameter_axis("w", objective, (best_w - radius, best_w + radius))
    panels = [create_parabola_panel(w_axis, objective), create_curve_panel(runs.dataset)]
    return Lab(
        "tune_learning_rate", runs, lab_controls, layout_panels(panels, [355, 345]), _describe_scene
    )


def _describe_scene(scene: Scene) -> Report:
    """Diagnose the run from 1 − α·mean(x²), the ratio of successive distances to the minimum."""
    objective, history, alpha = scene.objective, scene.fit.history, scene.settings["alpha"]
    (w, b), curvature = history.path[-1], objective.moments[0, 0]
    distance, ratio = w - find_vertex(objective, b), 1 - alpha * curvature
    ideal_alpha = {"alpha": round_down(1 / curvature, 2)} | (
        {} if history.steps else {"iterations": 5}
    )
    outcome: tuple[Severity, str, str, dict[str, Any]]
    if ratio < -1:
        outcome = (
            "error",
            translate("Diverged"),
            translate("Each step overshoots the minimum by more than the last."),
            ideal_alpha,
        )
    elif (
        abs(distance) * np.abs(objective.X).max()
        <= 0.001 * objective.target_scale + objective.rounding_error
    ):
        outcome = (
            "success",
            translate("Converged"),
            translate("The tangent is flat, so w is at the minimum."),
            {},
        )
    elif ratio < 0:
        outcome = (
            "warning",
            translate("Oscillating"),
            translate("Each step overshoots the minimum."),
            ideal_alpha,
        )
    elif ratio > 0.55:
        outcome = (
            "info",
            translate("Still descending"),
            translate("The steps are short."),
            ideal_alpha,
        )
    else:
        outcome = (
            "info",
            translate("Still descending"),
            "",
            {"iterations": min(MAX_ITERATIONS, history.steps + 15)},
        )
    severity, headline, reason, changes = outcome
    steps = translate_plural("{count:,} step", "{count:,} steps", history.steps)
    facts = translate(
        "after {steps} the cost is {cost}.", steps=steps, cost=format_number(history.cost)
    )
    summary = translate(
        "w = {w}, where the slope is {slope}. b is fixed at {b}.",
        w=format_number(w),
        slope=format_number(round(curvature * distance, 12), 3),
        b=format_number(b),
    )
    caption = Caption(severity, headline, join_sentences(facts, reason), (summary,))
    return Report(caption, changes, {"cost": history.cost, "slope": curvature * distance})
