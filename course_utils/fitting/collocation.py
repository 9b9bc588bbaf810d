"""Many logistic steps at once, where the path of descent is smooth.

After its first steps, a stable descent follows a polynomial p(t) to eleven digits. Its
coefficients solve p(t + 1) = step(p(t)) at `DEGREE` values of t, however many steps it spans.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from .. import logistic
from ..arrays import Array

DEGREE = 24
MAX_NEWTON_STEPS = 40
TOLERANCE = 1e-11  # of each parameter's effect on z, relative to the largest effect at the start


def collocate_steps(
    matrix: Array, Z: Array, y: Array, start: Array, step_count: int
) -> Array | None:
    """Return the next `step_count` rows [w, b], or None if no polynomial is within `TOLERANCE`.

    Parameters
    ----------
    matrix : maps [w, b, f − y] to the change in [w, b]. Its α must be stable, so
        that no step amplifies an error.
    Z, y : the design matrix, with shape (m, n + 1), and the labels. f is sigmoid(Z @ [w, b]).
    """
    decay, response = np.hsplit(matrix, [len(start)])
    basis, differences, time_values, time_vectors, inverse = _decompose_nodes(step_count)
    coefficients = np.zeros((DEGREE, len(start)))
    scales = np.abs(Z).max(axis=0)
    tolerance = TOLERANCE * np.abs(start * scales).max()
    for newton_step in range(MAX_NEWTON_STEPS):
        points = start + basis @ coefficients
        f = logistic.sigmoid(points @ Z.T)
        residuals = points @ decay.T + (f - y) @ response.T - differences @ coefficients
        if step_count * np.abs(residuals * scales).max() <= tolerance:
            is_resolved = np.abs(coefficients[-2:] * scales).max() <= tolerance
            return start + _compute_step_basis(step_count) @ coefficients if is_resolved else None
        if newton_step in (0, 2):  # the mean Jacobian is close enough once the points have spread
            values, vectors = np.linalg.eigh(decay + response * np.mean(f * (1 - f), axis=0) @ Z)
        # In the eigenvectors of both the nodes and the Jacobian, Newton's equations are diagonal.
        update = inverse @ (residuals @ vectors) / (time_values[:, None] - values)
        coefficients += (time_vectors @ update).real @ vectors.T
    return None


@lru_cache(maxsize=4)
def _decompose_nodes(step_count: int) -> tuple[Any, ...]:
    """Return the basis B at the nodes, its change D in one step, and θ, V, (BV)⁻¹ for DV = BVθ."""
    nodes = (step_count - 1) * np.sin(np.linspace(0, np.pi / 2, DEGREE + 1)[1:]) ** 2
    basis = _compute_basis(nodes / step_count)
    differences = _compute_basis((nodes + 1) / step_count) - basis
    values, vectors = np.linalg.eig(np.linalg.solve(basis, differences))
    return basis, differences, values, vectors, np.linalg.inv(basis @ vectors)


@lru_cache(maxsize=4)
def _compute_step_basis(step_count: int) -> Array:
    return _compute_basis(np.arange(1, step_count + 1) / step_count)


def _compute_basis(fractions: Array) -> Array:
    """Return the Chebyshev polynomials 1 to `DEGREE` on [0, 1], shifted to be 0 at 0."""
    return (chebvander(2 * fractions - 1, DEGREE) - chebvander(-1, DEGREE))[:, 1:]
