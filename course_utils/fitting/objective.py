"""The cost function J(w, b) of one dataset, scaling and degree, for any λ."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import NamedTuple

import numpy as np

from .. import linear, logistic
from ..arrays import Array, Gradient
from ..descent import penalty
from ..features import FeatureMap
from ..inputs import Dataset, arguments, limits
from ..inputs.user_gradient import wrap_user_gradient
from ..text.language import join_sentences, translate
from . import solvers

MAX_UNCOMPRESSED_ROWS = 16  # an example worked by hand keeps its exact arithmetic
TILE_CELLS = 32_768  # predictions held at once by `compute_costs`, to stay in the CPU cache
PRODUCT_LENGTH = 256  # a product in `_sum_losses` rarely overflows with this many factors
MAX_AXIS_RATIO = 10  # the contours' length over their width, above which descent is slow


class Optimum(NamedTuple):
    """The minimiser [w, b] on the scaled terms. If classes separate, `cost` is only an infimum."""

    parameters: Array
    cost: float
    attained: bool


def cache_by_lambda[T](method: Callable[[Objective, float], T]) -> Callable[[Objective, float], T]:
    """Store the results of `method` on its instance, so that they are freed with it."""

    @wraps(method)
    def get_result(objective: Objective, lam: float) -> T:
        results = vars(objective).setdefault(f"_{method.__name__}", {})
        if lam not in results:
            results[lam] = method(objective, lam)
        return results[lam]

    return get_result


class Objective:
    """J(w, b) = mean(loss(X @ w + b, y)) + λ/(2m) · ‖w‖², on the scaled terms of `dataset`.

    Attributes
    ----------
    family : the module `linear` or `logistic`.
    features : the map from raw rows to scaled terms.
    X, y : the scaled terms, with shape (m, n), and the targets. Both are read-only.
    compressed : at most about 2n rows (X, y) with the same means and covariances.
    loss_rows : the fewest rows (X, y) that give the same mean loss and gradient.
    design_matrix : [X, 1] for `loss_rows`.
    moments : [X, 1]ᵀ [X, 1] / m, with shape (n + 1, n + 1).
    user_gradient : the validated `gradient`, or None.
    cost_at_zero : J at w = 0, b = 0.
    target_scale : the unit for errors of prediction: y's standard deviation, or 1 for classes.
    rounding_error : a bound on the rounding error of a prediction.
    """

    def __init__(
        self,
        dataset: Dataset,
        scaling: str = "zscore",
        degree: int = 1,
        gradient: Gradient | None = None,
    ) -> None:
        self.dataset, self.scaling = dataset, arguments.validate_scaling(scaling)
        self.family = logistic if dataset.has_classes else linear
        degree = arguments.validate_degree(degree)
        self.m, self.n = len(dataset.y), math.comb(len(dataset.names) + degree, degree) - 1
        limits.require_table_size(self.m, self.n)
        try:
            with np.errstate(over="raise", invalid="raise", divide="raise"):
                self.features = FeatureMap.from_data(
                    dataset.X, scaling, degree, dataset.precisions or 0
                )
                all_rows = solvers.append_ones(self.features(dataset.X))
                self.X, self.y = all_rows[:, :-1], dataset.y.copy()
                self.compressed = compress_rows(self.X, self.y)
                Z = solvers.append_ones(self.compressed[0])
                self.moments = Z.T @ Z / len(Z)
        except FloatingPointError:
            raise ValueError(
                join_sentences(
                    translate(
                        "Terms of degree {degree} overflow. Lower the degree.", degree=degree
                    ),
                    "" if scaling == "zscore" else translate('Or use scaling="zscore".'),
                )
            ) from None
        self.X.flags.writeable = self.y.flags.writeable = False  # `gradient` receives these
        self.loss_rows = (self.X, self.y) if dataset.has_classes else self.compressed
        self.design_matrix = all_rows if dataset.has_classes else Z
        self.user_gradient = None if gradient is None else wrap_user_gradient(gradient)
        self.cost_at_zero = float(self.family.loss(np.zeros(1), self.compressed[1]).mean())
        self.target_scale = 1.0 if dataset.has_classes else float(self.y.std())
        self.rounding_error = 1e-14 * float(np.abs(self.y).max())

    def compute_predictions(self, parameters: Array, terms: Array | None = None) -> Array:
        """Return the predictions of [w, b] for scaled `terms`, or for the training rows."""
        terms = self.X if terms is None else terms
        return self.family.predict(terms, parameters[:-1], parameters[-1])

    @np.errstate(over="ignore", invalid="ignore")  # callers test the costs for inf and nan
    def compute_costs(self, path: Array, lam: float) -> Array:
        """Return J at each row [w, b] of `path`, with shape (len(path),)."""
        Z, y = self.design_matrix, self.loss_rows[1]
        tiles = solvers.list_blocks(len(y), max(1, TILE_CELLS // len(path)))
        total = np.add.reduce([self._sum_losses(Z[tile], y[tile], path) for tile in tiles])
        return total / len(y) + (penalty(path[:, :-1], lam, self.m) if lam else 0)  # w² may be inf

    @cache_by_lambda
    def find_optimum(self, lam: float) -> Optimum:
        """Return the exact minimiser of J."""
        settings = lam / self.m, self.features.errors
        parameters, attained = (
            solvers.solve_logistic(self.X, self.y, self.compressed[0], *settings)
            if self.dataset.has_classes
            else (solvers.solve_linear(*self.compressed, *settings), True)
        )
        return Optimum(parameters, float(self.compute_costs(parameters[None], lam)[0]), attained)

    def find_optima(self, lams: Sequence[float] | Array) -> Array:
        """Return a row [w, b] for each positive λ, quickly and accurately enough to plot."""
        solve = (
            solvers.solve_logistic_path if self.dataset.has_classes else solvers.solve_linear_path
        )
        return solve(*self.loss_rows, np.asarray(lams) / self.m)

    @cache_by_lambda
    def decompose_local_hessian(self, lam: float) -> tuple[Array, Array]:
        """Return the eigenvalues and eigenvectors of the Hessian of J at the optimum."""
        hessian = self._compute_hessian(lam, 0)
        if self.dataset.has_classes:
            f = self.compute_predictions(self.find_optimum(lam).parameters)
            hessian += solvers.compute_moments(self.design_matrix, f * (1 - f))
        return np.linalg.eigh(hessian)

    @cache_by_lambda
    def compute_max_stable_alpha(self, lam: float) -> float:
        """Return the α below which every step lowers the cost."""
        return float(2 / np.linalg.eigvalsh(self._compute_hessian(lam))[-1])

    def is_divergent_alpha(self, alpha: float, lam: float) -> bool:
        """Return whether `alpha` is unstable even where the loss has its least curvature."""
        return alpha * float(np.linalg.eigvalsh(self._compute_hessian(lam, 0))[-1]) > 2

    @cache_by_lambda
    def compute_contour_axes(self, lam: float) -> tuple[float, Array]:
        """Return the square root of the Hessian's condition number, and its extreme eigenvectors.

        The eigenvectors have shape (n + 1, 2): the contours' long axis, then their short axis.
        """
        is_free = np.diag(self.moments) > 0  # the weight of a constant column never changes
        hessian = self._compute_hessian(lam)[is_free][:, is_free]
        eigenvalues, eigenvectors = np.linalg.eigh(hessian)
        axes = np.zeros((self.n + 1, 2))
        axes[is_free] = eigenvectors[:, [0, -1]]
        return float(np.sqrt(eigenvalues[-1] / max(eigenvalues[0], 1e-14 * eigenvalues[-1]))), axes

    def should_use_z_scores(self, lam: float) -> bool:
        """Return whether the contours are elongated, and z-scores would make them much rounder."""
        return (
            self.scaling != "zscore"
            and (axis_ratio := self.compute_contour_axes(lam)[0]) > MAX_AXIS_RATIO
            and self.z_scored.compute_contour_axes(lam)[0] < axis_ratio / 2
        )

    @cached_property
    def gradient_matrix(self) -> Array:
        """The matrix that maps [w, b, f − y] to [dw, db], for the predictions f of `loss_rows`."""
        Z, y = self.design_matrix, self.loss_rows[1]
        # As b, column i makes the prediction 1 for row i and 0 for the others.
        is_row = np.eye(len(y))
        b = np.where(is_row, np.inf, -np.inf) if self.dataset.has_classes else is_row
        matrix = self.family.gradient(Z, np.zeros(len(y)), np.zeros(self.n + 1), b)[0]
        return np.hstack([np.zeros_like(self.moments), matrix])

    @cached_property
    def rank(self) -> int:
        """The number of terms that are neither constant nor determined by the others."""
        return solvers.compute_rank(self.compressed[0], self.features.errors)

    @cached_property
    def z_scored(self) -> Objective:
        return Objective(self.dataset, "zscore", self.features.degree)

    @cached_property
    def baseline_cost(self) -> float:
        """The cost of the best constant model: y's entropy, or half its variance."""
        p = float(self.y.mean())
        if self.dataset.has_classes:
            return -math.log(p**p * (1 - p) ** (1 - p))
        return self.target_scale**2 / 2

    def _compute_hessian(self, lam: float, log_loss_curvature: float = 0.25) -> Array:
        """Return the Hessian of J. The log loss's second derivative in z is from 0 to 0.25."""
        curvature = log_loss_curvature if self.dataset.has_classes else 1
        return curvature * self.moments + np.diag([lam / self.m] * self.n + [0])

    def _sum_losses(self, Z: Array, y: Array, path: Array) -> Array:
        """Return the sum of the losses of rows of `design_matrix`, for each [w, b] in `path`."""
        if self.dataset.has_classes:
            # The log loss is log(1 + exp(±z)), and one logarithm of a product is twice as fast.
            factors = 1.0 + np.exp(path @ (Z.T * (1.0 - 2.0 * y)))
            products = np.multiply.reduceat(factors, range(0, len(y), PRODUCT_LENGTH), axis=1)
            if np.isfinite(products).all():
                return np.log(products).sum(axis=1)
        return self.family.loss(Z @ path.T, y[:, None]).sum(axis=0)


def compress_rows(X: Array, y: Array) -> tuple[Array, Array]:
    """Return at most about 2n rows with the means and covariances of (X, y).

    The mean squared error and its gradient depend on the data through these alone.
    """
    m, column_count = len(X), X.shape[1] + 1
    if m <= max(2 * column_count, MAX_UNCOMPRESSED_ROWS):
        return X, y
    means, R = np.append(X.mean(axis=0), y.mean()), np.empty((0, column_count))
    for block in solvers.list_blocks(m):
        deviations = np.vstack([X[block].T, y[block]]).T - means
        R = np.linalg.qr(np.hstack([R.T, deviations.T]).T, mode="r")
    offsets = R * np.sqrt(column_count / m)
    rows = np.vstack([means + offsets, means - offsets])
    return rows[:, :-1].copy(), rows[:, -1].copy()
