"""The cause of slow convergence, for a fit whose descent used its whole step budget."""

import numpy as np

from ..text.language import translate
from .convergence import MAX_DEFAULT_STEPS
from .history import History
from .objective import MAX_AXIS_RATIO

MAX_TAIL_RATIO = 50  # a column's range over its interquartile range
MIN_CURVATURE = 0.04  # the mean of f(1 − f), below which the log loss is nearly flat


def explain_slow_descent(history: History) -> str:
    """Return one sentence that names the first applicable cause, from the most specific."""
    objective, lam, dataset = history.objective, history.lam, history.objective.dataset
    limit = objective.compute_max_stable_alpha(lam)
    is_elongated = objective.compute_contour_axes(lam)[0] > MAX_AXIS_RATIO
    minimum, lower, upper, maximum = np.percentile(dataset.X, [0, 25, 75, 100], axis=0)
    tail_ratios = (maximum - minimum) / np.where(upper > lower, upper - lower, np.inf)
    f = objective.compute_predictions(history.optimum.parameters)
    causes = {
        translate("α is very small: leave alpha out."): history.alpha < limit / 10,
        translate("α is too large: leave alpha out."): (
            history.alpha > 0.9 * limit and history.is_oscillating
        ),
        translate("Descent is slow because so large a λ needs a very small α."): (
            is_elongated and limit < objective.compute_max_stable_alpha(0) / 10
        ),
        translate("Descent is slow because the features are not z-scored."): (
            objective.should_use_z_scores(lam)
        ),
        translate(
            "Descent is slow because a few values of {name!r} are far from the rest.",
            name=dataset.names[tail_ratios.argmax()],
        ): tail_ratios.max() > MAX_TAIL_RATIO and (is_elongated or dataset.has_classes),
        translate("Descent is slow because the polynomial terms are strongly correlated."): (
            is_elongated and objective.features.degree > 1
        ),
        translate("Descent is slow because some features are strongly correlated."): is_elongated,
        translate(
            "Descent is slow because most probabilities are near 0 or 1, "
            "where the cost is nearly flat."
        ): dataset.has_classes and np.mean(f * (1 - f)) < MIN_CURVATURE,
        translate("On a table of this size, descent is given few steps."): (
            history.steps < MAX_DEFAULT_STEPS
        ),
        translate("Descent started far from the minimum."): history.path[0].any(),
        translate("Descent is slow because the cost is nearly flat in one direction."): True,
    }
    return next(message for message, applies in causes.items() if applies)
