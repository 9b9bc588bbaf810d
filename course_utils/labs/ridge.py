"""A polynomial curve, from overfitted to underfitted as λ grows."""

from typing import Any

from ..arrays import Gradient
from ..graphics.axes import Axis
from ..inputs import validate_dataset
from ..panels.regression import create_curve_panel
from ..panels.scene import Scene
from ..text.formatting import format_number
from ..text.language import translate
from . import controls
from .engine.lab import Lab
from .engine.run_cache import RunCache
from .holdout import Holdout
from .preparation import require_plottable

DEGREE = 12


def ridge(X: Any, y: Any, *, gradient: Gradient | None = None) -> Lab:
    """Fit a polynomial, with controls for λ, the degree, the rows, α and the iterations."""
    dataset = require_plottable(validate_dataset(X, y), 1, "ridge")
    holdout = Holdout(RunCache(dataset, gradient), DEGREE, row_count=len(dataset.y))
    limit = holdout.objective.compute_max_stable_alpha(0)
    alpha = controls.create_alpha_control([limit, 1], target=limit / 3)
    scale = float(dataset.y.std()) or 1
    return holdout.create_lab(
        "ridge",
        [alpha, controls.create_iterations_control(3000)],
        create_curve_panel(dataset, has_validation=True),
        Axis(translate("RMSE (log scale)"), (0, 8 * scale), linear_width=scale / 2),
        _format_scores,
    )


def _format_scores(scene: Scene, training: float, validation: float) -> str:
    return translate(
        "RMSE: {training} in training, {validation} in validation.",
        training=format_number(training, 3),
        validation=format_number(validation, 3),
    )
