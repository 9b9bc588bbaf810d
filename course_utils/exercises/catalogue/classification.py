"""The exercises on logistic regression in lesson 3, where y holds 0 and 1."""

import numpy as np

from ...arrays import Array
from ..exercise import Exercise, replace_helper
from .cases import EXTREME_INPUTS, MODEL_INPUTS, select_cases
from .mistakes import bind_mistakes, list_vector_gradient_mistakes


def my_sigmoid(z: Array) -> Array:
    return np.exp(-np.logaddexp(0, -z))  # 1 / (1 + exp(−z)), with no overflow warning


def my_gradient(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    residuals = my_sigmoid(X @ w + b) - y
    return X.T @ residuals / len(y), np.mean(residuals)


def my_cost(X: Array, y: Array, w: Array, b: float, lam: float) -> float:
    return compute_log_loss(X @ w + b, y) + lam / (2 * len(y)) * (w @ w)


def compute_log_loss(z: Array, y: Array) -> float:
    return np.mean(np.logaddexp(0, z) - y * z)


LOG_LOSS = Exercise(
    compute_log_loss,
    select_cases("z labels", MODEL_INPUTS),
    ["loss"],
    # Each takes y and the probability f, and returns the loss of each row.
    bind_mistakes(
        lambda loss, z, y: np.mean(loss(y, my_sigmoid(z))),
        [
            ("halved_loss", lambda y, f: -np.log(abs(1 - y - f)) / 2),
            ("negated_loss", lambda y, f: np.log(abs(1 - y - f))),
            ("missing_negative_term", lambda y, f: -y * np.log(f)),
            ("missing_positive_term", lambda y, f: -(1 - y) * np.log(1 - f)),
            ("loss_term_sign", lambda y, f: -y * np.log(f) + (1 - y) * np.log(1 - f)),
            ("loss_term_sign", lambda y, f: y * np.log(f) - (1 - y) * np.log(1 - f)),
            ("swapped_classes", lambda y, f: -np.log(abs(y - f))),
            ("complement_outside_log", lambda y, f: -y * np.log(f) - (1 - y) * (1 - np.log(f))),
            ("complement_outside_log", lambda y, f: -np.log(f)),
            ("logit_sign", lambda y, f: -np.log(f) - y * np.log(f / (1 - f))),
            ("logarithm_base", lambda y, f: -np.log2(abs(1 - y - f))),
            ("logarithm_base", lambda y, f: -np.log10(abs(1 - y - f))),
            ("probability_as_logit", lambda y, f: np.logaddexp(0, f) - y * f),
            ("squared_error_loss", lambda y, f: (f - y) ** 2 / 2),
            ("squared_error_loss", lambda y, f: (f - y) ** 2),
        ],
    ),
    lesson=3,
)
EXERCISES = {
    "sigmoid": Exercise(
        my_sigmoid,
        select_cases("z", MODEL_INPUTS),
        ["g"],
        [
            ("exponent_sign", lambda z: my_sigmoid(-z)),
            ("repeated_sigmoid", lambda z: my_sigmoid(my_sigmoid(z))),
            ("sigmoid_brackets", lambda z: 1 + np.exp(-z)),
            ("denominator", lambda z: 1 / (1 - np.exp(-z))),
            ("denominator", lambda z: np.exp(z)),
            ("denominator", lambda z: 1 / np.exp(1 - z)),
            ("denominator", lambda z: 1 / (1 - np.e * z)),
        ],
        extreme_cases=[(np.array([-z, z]),) for z in (1000.0, 10.0)],
        lesson=3,
    ),
    "logistic_cost": Exercise(
        my_cost,
        select_cases("X labels w b lam", MODEL_INPUTS),
        ["J"],
        # Each takes w, b and m, and returns what λ/(2m) multiplies.
        bind_mistakes(
            lambda term, X, y, w, b, lam: (
                my_cost(X, y, w, b, 0) + lam / 2 / len(y) * term(w, b, len(y))
            ),
            [
                ("missing_penalty", lambda w, b, m: 0),
                ("penalised_intercept", lambda w, b, m: w @ w + b * b),
                ("negated_penalty", lambda w, b, m: -w @ w),
                ("multiplied_by_rows", lambda w, b, m: w @ w * m * m),
                ("penalty_factor", lambda w, b, m: w @ w * 2),
                ("penalty_factor", lambda w, b, m: w @ w * m),
                ("penalty_factor", lambda w, b, m: w @ w * 2 * m),
                ("penalty_formula", lambda w, b, m: w.sum()),
                ("penalty_formula", lambda w, b, m: w.sum() ** 2),
                ("penalty_formula", lambda w, b, m: abs(w).sum()),
                ("penalty_formula", lambda w, b, m: np.linalg.norm(w)),
                ("penalty_formula", lambda w, b, m: np.mean(w**2)),
            ],
        ),
        extreme_cases=select_cases("X labels w b lam", EXTREME_INPUTS),
        overflow_diagnosis="log_loss_overflow",
        lesson=3,
    ),
    "logistic_gradient": Exercise(
        my_gradient,
        select_cases("X labels w b", MODEL_INPUTS),
        ["dw", "db"],
        [
            *list_vector_gradient_mistakes(my_gradient, my_sigmoid),
            ("missing_sigmoid", replace_helper(my_gradient, "my_sigmoid", lambda z: z)),
            *(
                ("thresholded", replace_helper(my_gradient, "my_sigmoid", threshold))
                for threshold in (lambda z: z >= 0, lambda z: z > 0)
            ),
            *bind_mistakes(
                lambda residuals, X, y, w, b: (
                    X.T @ (e := residuals(X @ w, b, y)) / len(y),
                    e.mean(),
                ),
                [
                    ("sigmoid_argument", lambda z, b, y: my_sigmoid(z + b - y)),
                    ("sigmoid_argument", lambda z, b, y: my_sigmoid(z) + b - y),
                    (
                        "squared_error_gradient",
                        lambda z, b, y: ((f := my_sigmoid(z + b)) - y) * f * (1 - f),
                    ),
                ],
            ),
        ],
        array_results=["dw"],
        extreme_cases=select_cases("X labels w b", EXTREME_INPUTS),
        lesson=3,
    ),
}
