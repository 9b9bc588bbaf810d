"""The exercises of lesson 2, where X has shape (m, n) and w has shape (n,)."""

import numpy as np

from ...arrays import Array
from ..exercise import Exercise, Function
from .cases import MODEL_INPUTS, select_cases
from .mistakes import (
    SCALER_MISTAKES,
    Mistakes,
    bind_mistakes,
    list_step_mistakes,
    list_vector_gradient_mistakes,
)


def my_zscore(X: Array) -> Array:
    return (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)


def my_gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    residuals = X @ w + b - y
    return X.T @ residuals / len(y), np.mean(residuals)


def my_ridge_step(
    X: Array, y: Array, w: Array, b: float, alpha: float, lam: float
) -> tuple[Array, float]:
    dw, db = my_gradient(X, y, w, b)
    return w - alpha * (dw + lam / len(y) * w), b - alpha * db


def list_penalised_step_mistakes(step: Function) -> Mistakes:
    """Return the mistakes of any `step(X, y, w, b, alpha, lam)` with an L2 penalty."""
    # Each takes w, b, α and m, and returns what α × λ/m multiplies in the updates of w and b.
    terms: Mistakes = [
        ("missing_penalty", lambda w, b, alpha, m: (0, 0)),
        ("penalised_intercept", lambda w, b, alpha, m: (w, b)),
        ("negated_penalty", lambda w, b, alpha, m: (-w, 0)),
        ("penalty_factor", lambda w, b, alpha, m: (w * m, 0)),
        ("penalty_factor", lambda w, b, alpha, m: (w / 2, 0)),
        ("penalty_factor", lambda w, b, alpha, m: (w * 2, 0)),
        ("penalty_factor", lambda w, b, alpha, m: (w * 2 * m, 0)),
        ("penalty_without_alpha", lambda w, b, alpha, m: (w / alpha, 0)),
        ("penalty_outside_brackets", lambda w, b, alpha, m: (-w / alpha, 0)),
        *(
            ("penalty_gradient", lambda w, b, alpha, m, term=term: (term(w), 0))
            for term in (np.ones_like, np.sum, np.square, lambda w: w @ w, lambda w: w @ w / 2)
        ),
    ]
    return (
        list_step_mistakes(step)
        + bind_mistakes(
            lambda term, X, y, w, b, alpha, lam: tuple(
                value - alpha * lam / len(y) * change
                for value, change in zip(
                    step(X, y, w, b, alpha, 0), term(w, b, alpha, len(y)), strict=True
                )
            ),
            terms,
        )
        + [
            (
                "penalty_after_step",
                lambda X, y, w, b, alpha, lam: (
                    (new := step(X, y, w, b, alpha, 0))[0] * (1 - alpha * lam / len(y)),
                    new[1],
                ),
            )
        ]
    )


EXERCISES = {
    "vector_gradient": Exercise(
        my_gradient,
        select_cases("X y w b", MODEL_INPUTS),
        ["dw", "db"],
        list_vector_gradient_mistakes(my_gradient),
        array_results=["dw"],
        lesson=2,
    ),
    "zscore": Exercise(
        my_zscore,
        # The first model input has σ = 1, which would hide a missing division.
        select_cases(
            "X", [{"X": np.array([[1.0, 20.0], [3.0, 0.0], [5.0, 10.0]])}, *MODEL_INPUTS[1:]]
        ),
        ["Z"],
        [
            ("population_deviation", lambda X: (X - X.mean(0)) / X.std(0)),
            *bind_mistakes(lambda scale, X: scale(X, X), SCALER_MISTAKES),
        ],
        array_results=["Z"],
        lesson=2,
    ),
    "ridge_step": Exercise(
        my_ridge_step,
        select_cases("X y w b alpha lam", MODEL_INPUTS),
        ["w", "b"],
        list_penalised_step_mistakes(my_ridge_step),
        array_results=["w"],
        lesson=2,
    ),
}
