"""Blocks of gradient descent steps, from the `descend` and `gradient` that the lessons display.

On a small table the loop's time is NumPy's overhead per call. A step is linear in the parameters
and the errors, so there one probe of the displayed code gives a matrix that replaces it.
"""

import inspect
from itertools import islice
from typing import Any

import numpy as np

from .. import logistic
from ..arrays import Array
from ..descent import descend
from .collocation import collocate_steps
from .objective import Objective

BLOCK_CELLS = 60_000_000  # steps × rows × (terms + 10), between two progress reports
MAX_BLOCK_STEPS = 10_000  # a whole slider range is one block
MIN_COMPOSED_STEPS_PER_TERM = 8  # below this, the loop is cheaper than powers of the matrix
# A logistic probe takes rows² operations, and each of its steps takes over terms².
MAX_PROBED_ROWS, MAX_PROBED_TERMS = 500, 100
MIN_COLLOCATED_STEPS = 200  # below this, iterating the matrix is cheaper
FIRST_LOGISTIC_STEPS = 100  # each later block is at most 3 times as long as the run so far


def compute_steps(
    objective: Objective, path: Array, alpha: float, lam: float, max_steps: int
) -> Array:
    """Return [w, b] after each of the 1 to `max_steps` steps that continue `path`, as rows."""
    X, y = (objective.X, objective.y) if objective.user_gradient else objective.loss_rows
    start = path[-1]
    step_count = max(1, min(max_steps, MAX_BLOCK_STEPS, BLOCK_CELLS // (X.size + 10 * len(y))))
    match objective.user_gradient, objective.dataset.has_classes:
        case None, True if objective.m <= MAX_PROBED_ROWS and objective.n <= MAX_PROBED_TERMS:
            step_count = min(step_count, max(FIRST_LOGISTIC_STEPS, 3 * len(path)))
            return _compute_logistic_steps(objective, start, alpha, lam, step_count)
        case None, False if step_count > MIN_COMPOSED_STEPS_PER_TERM * len(start):
            rows = _compose_linear_steps(objective, start, alpha, lam, step_count)
            if np.isfinite(rows[-1]).all():  # powers of the matrix can overflow before the path
                return rows
    gradient = objective.user_gradient or objective.family.gradient
    lam *= len(y) / objective.m  # the same λ/m on compressed rows
    steps = descend(gradient, X, y, start[:-1], start[-1], alpha, lam)
    rows = np.empty((step_count, len(start)))
    rows[:, :-1], rows[:, -1] = zip(*islice(steps, step_count), strict=True)
    return rows


def _probe_step(objective: Objective, alpha: float, lam: float) -> tuple[Array, Array]:
    """Return the matrices that map [w, b, f − y] to the next [w, b], and to its change.

    f holds the predictions for `objective.loss_rows`. `descend` is linear in w, b, dw and db, so
    it also accepts their coefficients in that vector.
    """
    gradient = objective.gradient_matrix
    derivatives = gradient[:-1], gradient[-1]
    identity: Any = np.eye(*gradient.shape)
    steps = descend(
        lambda *_: derivatives, objective.X, objective.y, identity[:-1], identity[-1], alpha, lam
    )
    matrix = np.vstack(next(steps))
    return matrix, matrix - identity


def _compute_logistic_steps(
    objective: Objective, start: Array, alpha: float, lam: float, step_count: int
) -> Array:
    """Collocate the steps if they are smooth, or else alternate the sigmoid with their matrix."""
    Z, y = objective.design_matrix, objective.y
    matrix, change = _probe_step(objective, alpha, lam)
    if step_count >= MIN_COLLOCATED_STEPS and alpha < objective.compute_max_stable_alpha(lam):
        rows = collocate_steps(change, Z, y, start, step_count)
        if rows is not None:
            return rows
    sigmoid = inspect.unwrap(logistic.sigmoid)  # the caller sets `np.errstate` once
    state = np.append(start, y)
    parameters, errors = np.split(state, [len(start)])
    rows = np.empty((step_count, len(start)))
    for row in rows:
        np.subtract(sigmoid(Z.dot(parameters)), y, errors)
        parameters[...] = matrix.dot(state, row)
    return rows


def _compose_linear_steps(
    objective: Objective, start: Array, alpha: float, lam: float, step_count: int
) -> Array:
    """Return `step_count` steps, in O(log step_count) products.

    With linear predictions a step is p → p + p @ increment + offset. Each pass applies the map
    for k steps to the first k rows, then composes it with itself. Storing the increment, and not
    I + increment, preserves the digits of short steps.
    """
    decay, response = np.hsplit(_probe_step(objective, alpha, lam)[1], [len(start)])
    increment = (decay + response @ objective.design_matrix).T
    offset = -response @ objective.loss_rows[1]
    path = np.empty((1 + step_count, len(start)))
    path[0] = start
    for power in range(step_count.bit_length()):
        target = path[2**power : 2 ** (power + 1)]
        rows = path[: len(target)]
        np.matmul(rows, increment, out=target)
        target += offset
        target += rows
        increment, offset = 2 * increment + increment @ increment, 2 * offset + offset @ increment
    return path[1:]
