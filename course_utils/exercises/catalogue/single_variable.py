"""The exercises of lesson 1, where x has shape (m,) and w is a number."""

import numpy as np

from ...arrays import Array
from ..exercise import Exercise, replace_helper
from .cases import MODEL_INPUTS, select_cases
from .mistakes import bind_mistakes, list_gradient_mistakes, list_loop_mistakes, list_step_mistakes


def my_cost(x: Array, y: Array, w: float, b: float) -> float:
    return np.mean((w * x + b - y) ** 2) / 2


def my_gradient(x: Array, y: Array, w: float, b: float) -> tuple[float, float]:
    return np.mean((w * x + b - y) * x), np.mean(w * x + b - y)


def my_step(x: Array, y: Array, w: float, b: float, alpha: float) -> tuple[float, float]:
    dw, db = my_gradient(x, y, w, b)
    return w - alpha * dw, b - alpha * db


def my_train(x: Array, y: Array, alpha: float, iterations: int) -> tuple[float, float, list[float]]:
    path = [(0.0, 0.0)]
    for _ in range(iterations):
        path.append(my_step(x, y, *path[-1], alpha))
    return *path[-1], [my_cost(x, y, w, b) for w, b in path]


EXERCISES = {
    "cost": Exercise(
        my_cost,
        select_cases("x y slope b", MODEL_INPUTS),
        ["J"],
        # Each takes the residuals e and y. One that is wrong at any scale is tried at several.
        bind_mistakes(
            lambda formula, x, y, w, b: formula(w * x + b - y, y),
            [
                ("missing_half", lambda e, y: np.mean(e**2)),
                ("missing_half_and_mean", lambda e, y: np.sum(e**2)),
                *(
                    (code, lambda e, y, f=formula, scale=scale: f(e, y) * scale(len(y)))
                    for code, formula in (
                        ("not_squared", lambda e, y: np.mean(e)),
                        ("not_squared", lambda e, y: np.mean(-e)),
                        ("not_squared", lambda e, y: np.mean(abs(e))),
                        ("squared_sum", lambda e, y: np.mean(e) ** 2),
                        ("square_root", lambda e, y: np.sqrt(np.mean(e**2))),
                        ("square_root", lambda e, y: np.sqrt(np.mean(e**2) / 2)),
                        ("square_root", lambda e, y: np.linalg.norm(e) / len(y)),
                        ("square_brackets", lambda e, y: np.mean(e + y - y**2)),
                        ("square_brackets", lambda e, y: np.mean((e + y) ** 2 - y**2)),
                        ("broadcast", lambda e, y: np.mean((e + y - y[:, None]) ** 2)),
                    )
                    for scale in (lambda m: 0.5, lambda m: 1, lambda m: m / 2)
                ),
            ],
        ),
        lesson=1,
    ),
    "gradient": Exercise(
        my_gradient,
        select_cases("x y slope b", MODEL_INPUTS),
        ["dw", "db"],
        list_gradient_mistakes(my_gradient),
        lesson=1,
    ),
    "step": Exercise(
        my_step,
        select_cases("x y slope b alpha", MODEL_INPUTS),
        ["w", "b"],
        [
            *list_step_mistakes(my_step),
            (
                "intercept_from_weight",
                lambda x, y, w, b, a: tuple(np.add(my_step(x, y, w, b, a), [0, w - b])),
            ),
        ],
        lesson=1,
    ),
    "train": Exercise(
        my_train,
        select_cases("x y alpha iterations", MODEL_INPUTS),
        ["w", "b", "costs"],
        [
            *bind_mistakes(
                lambda select, *a: (*my_train(*a)[:2], select(my_train(*a)[2])),
                [
                    ("last_cost_only", lambda costs: costs[-1]),
                    ("last_cost_only", lambda costs: costs[-1:]),
                    ("missing_first_cost", lambda costs: costs[1:]),
                    ("missing_last_cost", lambda costs: costs[:-1]),
                    ("cost_before_step", lambda costs: costs[:1] + costs[:-1]),
                    ("constant_cost", lambda costs: costs[:1] * len(costs)),
                    ("cost_outside_loop", lambda costs: [costs[0], costs[-1]]),
                    ("initial_cost", lambda costs: [0, *costs[1:]]),
                ],
            ),
            *list_loop_mistakes(my_train, my_step, my_gradient),
            (
                "step_as_gradient",
                replace_helper(
                    my_train,
                    "my_step",
                    lambda x, y, w, b, alpha: (w, b) - alpha * np.array(my_step(x, y, w, b, alpha)),
                ),
            ),
        ],
        lesson=1,
    ),
}
