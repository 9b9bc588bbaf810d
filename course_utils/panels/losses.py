"""Panels that compare the log loss with squared error, for a sigmoid over one feature."""

from collections.abc import Callable

import numpy as np

from .. import linear, logistic
from ..arrays import Array, Indices
from ..fitting.fit import compute_output
from ..graphics.axes import Axis
from ..graphics.marks import BLUE, Mark, create_markers, join_polylines
from ..text.language import translate
from .cost_curve import draw_current_point
from .regression import MODEL, RESIDUALS
from .scene import Scene, ScenePanel, cache_by_objective

MAX_SLICE_ROWS = 2000


def compute_squared_error(z: Array, y: Array) -> Array:
    return linear.loss(logistic.sigmoid(z), y)


def create_row_loss_panel(x: Axis) -> ScenePanel:
    """A stem for the log loss of each row."""
    y = Axis(
        "", (0, 100), {0: "0", 1: "1", 3: "3", 10: "10", 30: "30", 100: "100"}, linear_width=0.7
    )

    def draw_model(scene: Scene) -> list[Mark]:
        rows = scene.training.sample
        losses = logistic.loss(compute_output(scene.fit, scene.objective.features(rows.X)), rows.y)
        stems = RESIDUALS._replace(
            x=join_polylines(rows.X[:, 0], rows.X[:, 0]), y=join_polylines(0, losses), width=1.5
        )
        return [stems, create_markers(rows.X[:, 0], losses, BLUE, size=5)]

    return ScenePanel(
        x,
        y,
        title=translate("Log loss of each row"),
        id="rows",
        name=translate("Each row"),
        draw_model=draw_model,
    )


def create_loss_panel(
    panel_id: str, title: str, x: Axis, y: Axis, loss: Callable[[Array, Array], Array]
) -> ScenePanel:
    """The mean of `loss(z, y)` as a function of w, at the scene's b."""
    ws = x.interpolate_values(np.linspace(0, 1, 121))

    def draw_model(scene: Scene) -> list[Mark]:
        (w, b), terms, labels = scene.fit.parameters, scene.objective.X[:, 0], scene.objective.y
        cost = loss(w * terms + b, labels).mean()
        rows = _sample_quantiles(scene)
        costs = loss(np.outer(ws, terms[rows]) + b, labels[rows]).mean(axis=1)
        return [
            MODEL._replace(x=ws, y=costs, colour=BLUE, width=2),
            draw_current_point(x, y, w, cost),
        ]

    return ScenePanel(x, y, title=title, id=panel_id, name=title, draw_model=draw_model)


@cache_by_objective
def _sample_quantiles(scene: Scene) -> Indices:
    """Return the rows at evenly spaced quantiles of each class, which give nearly the same cost."""
    order = np.lexsort([scene.objective.X[:, 0], scene.objective.y])
    count = min(len(order), MAX_SLICE_ROWS)
    return order[((np.arange(count) + 0.5) * len(order) / count).astype(int)]
