"""A straight decision boundary, its cost curve and its mistakes."""

from typing import Any

from ..arrays import Gradient
from ..fitting.metrics import compute_majority_baseline
from ..graphics.panel import layout_panels
from ..inputs import arguments, validate_dataset
from ..panels.classification import create_boundary_panel, format_class_names
from ..panels.cost_curve import create_cost_panel
from ..panels.scene import Scene
from ..panels.threshold import count_outcomes, create_confusion_panel, create_precision_recall_panel
from ..text.formatting import format_percent
from ..text.language import join_sentences, translate
from . import controls
from .engine.control import Control
from .engine.frame import Report, describe_descent
from .engine.lab import Lab
from .engine.run_cache import RunCache
from .preparation import get_objective, require_plottable


def boundary(X: Any, y: Any, *, positive: Any = None, gradient: Gradient | None = None) -> Lab:
    """Classify by two features, with controls for α, the iterations, λ and the threshold."""
    dataset = validate_dataset(X, y, classification=True, positive=positive)
    runs = RunCache(require_plottable(dataset, 2, "boundary"), gradient)
    objective = get_objective(runs)
    limit = objective.compute_max_stable_alpha(0)
    alpha = controls.create_alpha_control([limit, 2 * limit], limit / 8, controls.DIVERGENT_ALPHAS)
    lab_controls = [
        alpha,
        controls.create_iterations_control(1000, is_playable=True),
        controls.create_penalty_control(objective, alpha.default, multiplier=2),
        Control("threshold", 0.5, arguments.validate_threshold, [k / 20 for k in range(1, 20)]),
        controls.create_class_control(),
    ]

    panels = [
        create_boundary_panel(dataset),
        create_confusion_panel(dataset),
        create_precision_recall_panel(),
        create_cost_panel(objective, is_narrow=True),
    ]
    return Lab(
        "boundary", runs, lab_controls, layout_panels(panels, [330, 215, 200, 195]), _describe_scene
    )


def _describe_scene(scene: Scene) -> Report:
    counts, names = count_outcomes(scene), format_class_names(scene.training)
    accuracy = counts.diagonal().sum() / counts.sum()
    recalls = counts.diagonal() / counts.sum(axis=1)
    precision = counts[1, 1] / counts[:, 1].sum() if counts[:, 1].any() else None
    summary = translate(
        "Accuracy {accuracy} (baseline {baseline}). "
        "For {name}: precision {precision}, recall {recall}.",
        accuracy=format_percent(accuracy),
        baseline=format_percent(compute_majority_baseline(scene.training.y)),
        name=names[1],
        precision=translate("undefined") if precision is None else format_percent(precision),
        recall=format_percent(recalls[1]),
    )
    if counts[0].sum() < counts[1].sum():  # the positive class's scores would hide the rarer's
        recall = format_percent(recalls[0])
        summary = join_sentences(
            summary, translate("For {name}: recall {recall}.", name=names[0], recall=recall)
        )
    return describe_descent(
        scene, summary, accuracy=accuracy, precision=precision, recall=recalls[1]
    )
