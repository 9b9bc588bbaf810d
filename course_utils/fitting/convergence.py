"""Convergence tests, and descent for as many steps as convergence needs."""

import numpy as np

from ..arrays import Array
from ..inputs import limits
from ..text.formatting import generate_round_values
from .history import History
from .objective import Objective

# Differences from the optimum's predictions, in units of `Objective.target_scale`. Descent stops
# far closer than a verdict requires, since a row unlike the training rows magnifies the error.
CONVERGENCE_TOLERANCE, STOPPING_TOLERANCE = 1e-3, 1e-8
FIRST_CHECKPOINT = 100
# A default fit descends for steps × rows × (terms + 10) ≤ DEFAULT_WORK, within these step counts.
DEFAULT_WORK, MIN_DEFAULT_STEPS, MAX_DEFAULT_STEPS = 15_000_000, 7, 10_000
EXTENDED_BUDGET_FACTOR = 100  # where no exact solver may finish the fit


def compute_step_budget(objective: Objective, *, is_extended: bool) -> int:
    """Return the round number of steps after which `run_until_converged` gives up."""
    affordable = DEFAULT_WORK // (len(objective.loss_rows[1]) * (objective.n + 10))
    steps = max(MIN_DEFAULT_STEPS, min(affordable, MAX_DEFAULT_STEPS))
    if is_extended:
        steps = min(EXTENDED_BUDGET_FACTOR * steps, limits.ITERATIONS_BY_TERMS // objective.n)
    return int(generate_round_values(MIN_DEFAULT_STEPS, steps)[-1])


def can_converge(history: History) -> bool:
    """Return False if even ten times the extended budget is predicted to be too few steps."""
    steps = 10 * compute_step_budget(history.objective, is_extended=True)
    return not history.gradient_error and predict_convergence(
        history.objective, history.lam, history.path[0], history.alpha, steps
    )


def run_until_converged(history: History, max_steps: int) -> History:
    """Extend `history` until it meets the stopping criterion, diverges or reaches `max_steps`."""
    for steps in generate_round_values(min(FIRST_CHECKPOINT, max_steps), max_steps):
        history = history.extend_to(int(steps))
        if history.divergence_step or meets_stopping_criterion(history):
            break
    return history


def meets_stopping_criterion(history: History) -> bool:
    """Return whether more steps could not change the predictions for the training rows."""
    objective, optimum = history.objective, history.optimum
    if optimum.attained:
        return is_near_optimum(objective, history.lam, history.path[-1], STOPPING_TOLERANCE)
    # The probabilities of rows that separate never converge, but their labels do.
    actual, limit = map(objective.compute_predictions, (history.path[-1], optimum.parameters))
    is_separated = np.abs(limit - objective.y) < STOPPING_TOLERANCE
    return bool(np.all(np.abs(actual - limit) < np.where(is_separated, 0.5, CONVERGENCE_TOLERANCE)))


def has_converged(history: History) -> bool:
    """Return whether the last step predicts as the optimum does, within a verdict's tolerance."""
    return history.optimum.attained and is_near_optimum(
        history.objective, history.lam, history.path[-1]
    )


@np.errstate(all="ignore")  # an unstable α overflows, and so fails the test
def predict_convergence(
    objective: Objective, lam: float, start: Array | float, alpha: float, steps: int
) -> bool:
    """Return whether descent from `start` would converge.

    After k steps the error is (I − αH)ᵏ times the initial error, for the Hessian H at the optimum.
    That is exact for a linear model, and approximate for the log loss.
    """
    optimum = objective.find_optimum(lam)
    if not optimum.attained:
        return False
    eigenvalues, eigenvectors = objective.decompose_local_hessian(lam)
    error = (start - optimum.parameters) @ eigenvectors * (1 - alpha * eigenvalues) ** steps
    return is_near_optimum(objective, lam, optimum.parameters + eigenvectors @ error)


def is_near_optimum(
    objective: Objective,
    lam: float,
    parameters: Array,
    tolerance: float = CONVERGENCE_TOLERANCE,
    terms: Array | None = None,
) -> bool:
    """Return whether `parameters` predict as the optimum does, on `terms` or the training rows."""
    expected = objective.compute_predictions(objective.find_optimum(lam).parameters, terms)
    error = np.abs(objective.compute_predictions(parameters, terms) - expected).max()
    return bool(error <= tolerance * objective.target_scale + objective.rounding_error)
