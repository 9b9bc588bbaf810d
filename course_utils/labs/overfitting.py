"""A curved boundary that overfits, and the three remedies."""

from typing import Any

import numpy as np

from ..arrays import Gradient
from ..graphics.axes import Axis
from ..inputs import validate_dataset
from ..panels.classification import create_boundary_panel
from ..panels.scene import Scene
from ..text.formatting import format_percent
from ..text.language import translate
from . import controls
from .engine.lab import Lab
from .engine.run_cache import RunCache
from .holdout import Holdout
from .preparation import require_plottable

DEGREE, ROW_COUNT = 6, 50


def overfitting(X: Any, y: Any, *, positive: Any = None, gradient: Gradient | None = None) -> Lab:
    """Classify by a polynomial, with controls for λ, the degree, the rows, α and the iterations."""
    dataset = validate_dataset(X, y, classification=True, positive=positive)
    runs = RunCache(require_plottable(dataset, 2, "overfitting"), gradient)
    # Even a small table opens below its full training half, so that more rows can help.
    holdout = Holdout(runs, DEGREE, row_count=min(ROW_COUNT, 0.4 * len(dataset.y)))
    limit = holdout.objective.compute_max_stable_alpha(0)
    alpha = controls.create_alpha_control([limit, 8], limit / 2, controls.DIVERGENT_ALPHAS)
    ticks = {percent / 100: f"{percent}%" for percent in range(40, 101, 20)}
    return holdout.create_lab(
        "overfitting",
        [alpha, controls.create_iterations_control(1500), controls.create_class_control()],
        create_boundary_panel(dataset, has_validation=True),
        Axis(translate("accuracy"), (0.4, 1.02), ticks),
        _format_scores,
    )


def _format_scores(scene: Scene, training: float, validation: float) -> str:
    baseline = np.mean(scene.validation.y == (scene.training.y.mean() >= 0.5))
    return translate(
        "Accuracy: {training} in training, {validation} in validation (baseline {baseline}).",
        training=format_percent(training),
        validation=format_percent(validation),
        baseline=format_percent(float(baseline)),
    )
