"""Panels for choosing λ: the scores and the weights of the optimum at every λ."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..fitting.metrics import compute_rmse
from ..graphics.axes import Axis
from ..graphics.marks import (
    BLACK,
    BLUE,
    DASHED,
    GREY,
    LIGHT_GREY,
    VERMILION,
    Line,
    Mark,
    create_markers,
    join_polylines,
)
from ..text.language import translate
from .cost_curve import draw_current_point
from .scene import Scene, ScenePanel

TRAINING, VALIDATION = Line([], [], BLUE), Line([], [], BLACK, dashes=DASHED, is_pinnable=True)
MAX_DRAWN_WEIGHTS = 40


class RegularizationPath(NamedTuple):
    lams: Sequence[float]  # k positive values
    parameters: Array  # the optimum [w, b] at each, with shape (k, n + 1)
    scores: Array  # in training and in validation, with shape (2, k)


def compute_scores(scene: Scene, parameters: Array) -> Array:
    """Return the training and validation accuracy or RMSE of [w, b], or of each such row."""
    parts = (
        (scene.objective.X, scene.training.y),
        (scene.validation_terms, scene.validation.y),
    )
    outputs = [(parameters[..., :-1] @ terms.T + parameters[..., -1:], y) for terms, y in parts]
    if scene.training.has_classes:
        return np.array([np.mean((z >= 0) == y, axis=-1) for z, y in outputs])
    return np.array([compute_rmse(predictions, y) for predictions, y in outputs])


def compute_path(scene: Scene, lams: Sequence[float]) -> RegularizationPath:
    parameters = scene.objective.find_optima(lams)
    return RegularizationPath(lams, parameters, compute_scores(scene, parameters))


def create_lambda_axis(lams: Sequence[float]) -> Axis:
    return Axis(translate("λ (log scale)"), (-lams[0] / 3, 1.3 * lams[-1]), linear_width=lams[0])


def create_score_panel(
    x: Axis, y: Axis, get_path: Callable[[Scene], RegularizationPath]
) -> ScenePanel:
    """Curves for the optima along the path, and dots for the scene's own fit."""

    def draw_data(scene: Scene) -> list[Mark]:
        lams, _, (training, validation) = get_path(scene)
        return [TRAINING._replace(x=lams, y=training), VALIDATION._replace(x=lams, y=validation)]

    def draw_model(scene: Scene) -> list[Mark]:
        lam = scene.settings["lam"]
        training, validation = compute_scores(scene, scene.fit.parameters)
        return [
            Line([lam, lam], y.limits, VERMILION, 1),
            draw_current_point(x, y, lam, training, BLUE),
            draw_current_point(x, y, lam, max(validation, y.limits[0]), BLACK),
        ]

    return ScenePanel(
        x,
        y,
        legend=[(TRAINING, translate("training")), (VALIDATION, translate("validation"))],
        id="scores",
        name=translate("Scores"),
        draw_data=draw_data,
        draw_model=draw_model,
        hint=translate("Curves: optima. Dots: this run."),
    )


def create_weight_panel(
    x: Axis, scale: float, get_path: Callable[[Scene], RegularizationPath]
) -> ScenePanel:
    """A curve for each weight along the path. The axis is logarithmic far beyond `scale`."""
    y = Axis("", (-30 * scale, 30 * scale), linear_width=scale / 5)

    def draw_data(scene: Scene) -> list[Mark]:
        lams, parameters, _ = get_path(scene)
        weights = parameters[:, :-1][:, :MAX_DRAWN_WEIGHTS]
        xs = np.tile([*lams, np.nan], weights.shape[1])
        zero = Line(x.limits, [0, 0], LIGHT_GREY, 1)
        return [zero, Line(xs, join_polylines(*weights), GREY, 1, opacity=0.6)]

    def draw_model(scene: Scene) -> list[Mark]:
        lam, w = scene.settings["lam"], scene.fit.parameters[:-1]
        return [
            Line([lam, lam], y.limits, VERMILION, 1),
            create_markers(0 * w + lam, w, VERMILION, size=5),
        ]

    return ScenePanel(
        x,
        y,
        title=translate("scaled weights"),
        id="weights",
        name=translate("Weights"),
        draw_data=draw_data,
        draw_model=draw_model,
    )
