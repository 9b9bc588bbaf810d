"""Exact minimisers of the two costs: least squares, and Newton's method for the log loss.

Verdicts compare gradient descent with these, and a default fit takes its w and b from them.
Throughout, `strength` is λ/m, `errors` is `FeatureMap.errors`, and parameters are [w, b].
"""

from functools import reduce

import numpy as np

from .. import logistic
from ..arrays import Array
from ..text.language import translate
from ..text.progress import report_progress

# Bounds on the singular values, of unit-norm columns, that may be attributed to rounding.
MIN_RANK_TOLERANCE, MAX_RANK_TOLERANCE = 1e-13, 1e-2
BLOCK_ROWS = 4096  # temporaries of this many rows stay in the CPU cache
MAX_NEWTON_STEPS = 200
WARM_START_ROWS = 10_000
MIN_Z_CHANGE = 1e-4  # Newton's method converges quadratically, so the error left is about 1e-8
HESSIAN_DAMPING = 1e-14  # saturated probabilities can make the Hessian singular
# Values of |z|. At the first, the sigmoid rounds to 1 in float64.
SATURATED_Z, NEARLY_SATURATED_Z = 40, 12


def append_ones(X: Array) -> Array:
    """Return [X, 1] in column-major order, so that its product with [w, b] is X @ w + b."""
    return np.vstack([X.T, np.ones(len(X))]).T


def list_blocks(m: int, row_count: int = BLOCK_ROWS) -> list[slice]:
    """Return slices of at most `row_count` rows that cover `m` rows."""
    return [slice(start, start + row_count) for start in range(0, m, row_count)]


def compute_moments(Z: Array, weights: Array) -> Array:
    """Return Zᵀ diag(weights) Z / m."""
    weights = weights / len(Z)
    return reduce(np.add, [Z[block].T * weights[block] @ Z[block] for block in list_blocks(len(Z))])


def compute_whitening(X: Array, strength: float, errors: Array) -> tuple[Array, Array]:
    """Decompose the centred X, discarding every direction that rounding of the raw data explains.

    Returns
    -------
    U : shape (m, rank). It equals (X − mean) @ basis / √m, without the cancellation.
    transform : shape (n + 1, rank + 1). It is [[basis, 0], [−mean @ basis, 1]], and maps whitened
        parameters to [w, b]. basisᵀ (covariance + strength · I) basis = I.
    """
    m, n = X.shape
    offsets = X - X[0]  # exactly 0 in a constant column, which X − mean need not be
    shift = offsets.mean(axis=0)
    # The penalty is the squared error of n more rows, each of which predicts one weight as 0.
    rows = np.vstack([(offsets - shift) / np.sqrt(m), np.sqrt(strength) * np.eye(n)])
    norms = np.linalg.norm(rows, axis=0)
    norms[norms == 0] = 1
    U, singular_values, Vt = np.linalg.svd(rows / norms, full_matrices=False)
    tolerances = np.clip(np.abs(Vt) @ (errors / norms), MIN_RANK_TOLERANCE, MAX_RANK_TOLERANCE)
    is_kept = singular_values > tolerances
    transform = np.zeros((n + 1, is_kept.sum() + 1))
    transform[:-1, :-1] = Vt[is_kept].T / singular_values[is_kept] / norms[:, None]
    transform[-1] = np.append(-(X[0] + shift) @ transform[:-1, :-1], 1)
    return U[:m, is_kept], transform


def compute_rank(X: Array, errors: Array) -> int:
    """Return the numerical rank of the centred X."""
    return compute_whitening(X, 0, errors)[0].shape[1]


def solve_linear(X: Array, y: Array, strength: float, errors: Array) -> Array:
    """Return the parameters that minimise the penalised squared error."""
    U, transform = compute_whitening(X, strength, errors)
    return transform @ np.append(U.T @ (y - y.mean()) / np.sqrt(len(y)), y.mean())


def solve_linear_path(X: Array, y: Array, strengths: Array) -> Array:
    """Return a row of parameters for each of the positive `strengths`, from one decomposition."""
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    w = s * (U.T @ (y - y.mean())) / (s**2 + len(y) * strengths[:, None]) @ Vt
    return np.column_stack([w, y.mean() - w @ X.mean(axis=0)])


def solve_logistic(
    X: Array, y: Array, compressed_X: Array, strength: float, errors: Array
) -> tuple[Array, bool]:
    """Return the parameters that minimise the penalised log loss, and whether a minimum exists.

    If the classes separate there is none, and the parameters saturate the rows that separate.
    `compressed_X` has the means and the covariances of X.
    """
    transform = compute_whitening(compressed_X, strength, errors)[1]
    Z = (transform[:-1].T @ X.T).T
    Z += transform[-1]
    penalty_hessian = strength * transform[:-1].T @ transform[:-1]
    start = np.zeros(Z.shape[1])
    if (stride := len(y) // WARM_START_ROWS) > 1:  # the extra penalty stops a sample separating
        sample_hessian = penalty_hessian + 1e-4 * np.eye(len(start))
        start = run_newton(Z[::stride].copy(), y[::stride], sample_hessian, start, 1e-4)[0]
    whitened, step = run_newton(Z, y, penalty_hessian, start, tolerance=1e-12)
    parameters, z = transform @ whitened, Z @ whitened
    if strength == 0 and (margin := np.min(z * (2 * y - 1))) > 0:
        return parameters * SATURATED_Z / margin, False
    is_unsaturated = np.abs(z) < NEARLY_SATURATED_Z
    if np.abs(Z @ step).max() < 0.01 or is_unsaturated.all() or not is_unsaturated.any():
        return parameters, True
    # The last step gained nothing, yet still moved the saturated rows. They separate if the other
    # rows leave a direction undetermined. Otherwise they are outliers that distort the whitening.
    inliers = X[is_unsaturated]
    if strength == 0 and compute_rank(inliers, errors) < Z.shape[1] - 1:
        return parameters, False
    inlier_strength = strength * len(X) / len(inliers)
    refitted = solve_logistic(inliers, y[is_unsaturated], inliers, inlier_strength, errors)
    costs = [
        logistic.cost(X, y, p[:-1], p[-1]) + strength * p[:-1] @ p[:-1] / 2
        for p in (parameters, refitted[0])
    ]
    return refitted if costs[1] < costs[0] else (parameters, True)


def solve_logistic_path(X: Array, y: Array, strengths: Array) -> Array:
    """Return a row of parameters for each of the positive `strengths`, accurate enough to plot."""
    Z, penalised = append_ones(X), np.diag([1.0] * X.shape[1] + [0])
    path = np.empty((len(strengths), Z.shape[1]))
    previous = latest = np.zeros(Z.shape[1])
    for k in np.argsort(-strengths):  # each warm start extrapolates from the last two solutions
        tolerance = min(strengths[k], 1e-3)
        path[k] = run_newton(Z, y, strengths[k] * penalised, 2 * latest - previous, tolerance)[0]
        previous, latest = latest, path[k]
    return path


def run_newton(
    Z: Array, y: Array, penalty_hessian: Array, theta: Array, tolerance: float
) -> tuple[Array, Array]:
    """Minimise mean(log loss(Z @ θ, y)) + θᵀ penalty_hessian θ / 2, starting from `theta`.

    Stops when the squared Newton decrement is below `tolerance`, when z stops changing, or when
    an unpenalised θ classifies every row correctly. Returns θ and the last step.
    """

    def compute_cost(theta: Array) -> float:
        return logistic.loss(Z @ theta, y).sum() / len(y) + theta @ penalty_hessian @ theta / 2

    damped = penalty_hessian + HESSIAN_DAMPING * np.eye(len(theta))
    is_penalised = penalty_hessian.any()
    for _ in range(MAX_NEWTON_STEPS):
        report_progress(translate("finding the minimum cost"))
        f = logistic.sigmoid(Z @ theta)
        gradient = (f - y) @ Z / len(y) + penalty_hessian @ theta
        step = np.linalg.solve(compute_moments(Z, f * (1 - f)) + damped, gradient)
        if not is_penalised and np.abs(f - y).max() < 0.5:
            break
        # A Newton step that changes no z by more than 1 always lowers the cost.
        z_change = np.abs(Z @ step).max()
        while z_change > 1 and compute_cost(theta - step) > compute_cost(theta):
            step, z_change = step / 2, z_change / 2
        theta = theta - step
        if gradient @ step < tolerance or z_change < MIN_Z_CHANGE:
            break
    return theta, step
