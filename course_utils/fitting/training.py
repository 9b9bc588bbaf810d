"""`fit_linear` and `fit_logistic`."""

from typing import Any

import numpy as np

from ..arrays import Gradient
from ..inputs import arguments, validate_dataset
from ..text.formatting import round_down
from ..text.language import translate
from ..text.progress import print_progress
from .convergence import (
    can_converge,
    compute_step_budget,
    meets_stopping_criterion,
    run_until_converged,
)
from .fit import Fit, LogisticFit
from .history import History
from .objective import Objective


def fit_linear(
    X: Any,
    y: Any,
    alpha: float | None = None,
    iterations: int | None = None,
    *,
    lam: float = 0,
    scaling: str = "zscore",
    degree: int = 1,
    start: tuple[Any, float] | None = None,
    gradient: Gradient | None = None,
) -> Fit:
    """Fit a linear or polynomial model by batch gradient descent.

    It minimises J(w, b) = mean((X @ w + b − y)²) / 2 + λ/(2m) · ‖w‖² on the scaled terms. With
    `alpha`, `iterations` and `gradient` all left out, the result is the exact optimum, and the
    verdict says whether descent reached it.

    Parameters
    ----------
    X : frame, Series, array or list of shape (m, n), or (m,) for one feature.
    y : Series, array or list of shape (m,).
    alpha : the learning rate; by default, just under half the largest stable value.
    iterations : the number of steps; by default, as many as convergence needs.
    lam : λ, the strength of the penalty on w.
    scaling : "none", "max", "mean" or "zscore".
    degree : the highest power among the polynomial terms.
    start : the initial (w, b), in the units of `fit.w` and `fit.b`; by default, zeros.
    gradient : a function of (X, y, w, b) that returns (dw, db), without the penalty.
    """
    objective = Objective(validate_dataset(X, y), scaling, degree, gradient)
    return _train_model(Fit, objective, alpha, iterations, lam, start)


def fit_logistic(
    X: Any,
    y: Any,
    alpha: float | None = None,
    iterations: int | None = None,
    *,
    lam: float = 0,
    scaling: str = "zscore",
    degree: int = 1,
    start: tuple[Any, float] | None = None,
    gradient: Gradient | None = None,
    positive: Any = None,
) -> LogisticFit:
    """Fit a binary classifier by batch gradient descent on the log loss.

    The parameters are those of `fit_linear`, except for these.

    Parameters
    ----------
    y : shape (m,), with exactly two distinct labels.
    positive : the label whose probability is modelled; by default, the later in sorted order.
    """
    dataset = validate_dataset(X, y, classification=True, positive=positive)
    objective = Objective(dataset, scaling, degree, gradient)
    return _train_model(LogisticFit, objective, alpha, iterations, lam, start)


@print_progress(delay_seconds=1)
def _train_model[F: Fit](
    fit_class: type[F], objective: Objective, alpha: Any, iterations: Any, lam: Any, start: Any
) -> F:
    history = _create_history(objective, alpha, arguments.validate_penalty(lam), start)
    if iterations is not None:
        return fit_class(history.extend_to(arguments.validate_iterations(iterations)))
    is_default = alpha is None and objective.user_gradient is None
    is_extended = not is_default and can_converge(history)
    history = run_until_converged(history, compute_step_budget(objective, is_extended=is_extended))
    # Classes that separate have no optimum, so descent's model is kept if it has every label.
    uses_solver = is_default if history.optimum.attained else not meets_stopping_criterion(history)
    has_failed = history.has_diverged or bool(history.gradient_error)
    return fit_class(history, requires_optimum=True, uses_solver=uses_solver and not has_failed)


def _create_history(objective: Objective, alpha: Any, lam: float, start: Any) -> History:
    if alpha is None:
        alpha = round_down(objective.compute_max_stable_alpha(lam) / 2, 1)
    names = objective.dataset.labels if objective.features.degree == 1 else ()
    w, b = (0, 0) if start is None else arguments.validate_start(start, objective.n, names)
    parameters = np.append(*objective.features.terms.scale_parameters(np.full(objective.n, w), b))
    history = History.create(objective, arguments.validate_learning_rate(alpha), lam, parameters)
    if not np.isfinite(history.initial_cost):
        raise ValueError(
            translate(
                "The cost overflows float64 at start={start!r}. Pass smaller values.",
                start=start,
            )
        )
    return history.check_gradient()
