"""The five steps of the project in lesson 3."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations, product
from traceback import walk_tb

import numpy as np

from ...arrays import Array, Indices
from ..exercise import Exercise, replace_helper
from ..messages import select_results
from ..result import CheckResult
from ..values import get_shape
from . import classification, multivariate
from .cases import MODEL_INPUTS, PREDICTION_INPUTS, SPLIT_INPUTS, select_cases
from .mistakes import SCALER_MISTAKES, bind_mistakes, list_loop_mistakes

SPLIT_SHARES = np.array([0.6, 0.2, 0.2])
# With parts in multiples of m // 5, the rows that remain put a part up to 3.2 from its share.
MAX_ROUNDING_ROWS = 3.5

my_ridge_step = replace_helper(
    multivariate.my_ridge_step, "my_gradient", classification.my_gradient
)


def my_split(order: Indices) -> tuple[Indices, ...]:
    return tuple(np.split(order, [len(order) * 3 // 5, len(order) * 4 // 5]))


def my_scale(X: Array, train: Indices) -> Array:
    return (X - X[train].mean(axis=0)) / X[train].std(axis=0, ddof=1)


def my_fit(X: Array, y: Array, alpha: float, iterations: int, lam: float) -> tuple[Array, float]:
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(iterations):
        w, b = my_ridge_step(X, y, w, b, alpha, lam)
    return w, b


def my_choice(
    guesses: Array, y: Array, train: Indices, validate: Indices, test: Indices
) -> np.intp:
    return np.argmax(np.mean(guesses[:, validate] == y[validate], axis=1))


def my_report(
    guess: Array, y: Array, train: Indices, validate: Indices, test: Indices
) -> tuple[float, float]:
    return np.mean(guess[test] == y[test]), np.mean(y[test] == (np.mean(y[train]) > 0.5))


def _validate_split(parts: list[Array], order: Indices) -> list[CheckResult]:
    """Accept consecutive parts of `order` whose sizes are any rounding of their shares."""
    rows, m = np.concatenate(parts, axis=None), len(order)
    is_consecutive = [_are_consecutive(sequence, order) for sequence in permutations(parts)]
    size_errors = abs([part.size for part in parts] - SPLIT_SHARES * m)
    return select_results(
        {
            "not_row_numbers": any(part.ndim != 1 for part in parts)
            or not np.isin(rows, order).all(),
            "overlapping_parts": len(set(rows)) < len(rows),
            "lost_rows": len(rows) < m,
            "not_shuffled": np.array_equal(rows, np.arange(m)),
            "part_order": any(is_consecutive) and not is_consecutive[0],
            "not_consecutive": not is_consecutive[0],
            "part_sizes": size_errors.max() > (MAX_ROUNDING_ROWS if m % 5 else 0.5),
        }
    )


def _are_consecutive(parts: Sequence[Array], order: Indices) -> bool:
    """Return whether `parts` hold the rows of successive slices of `order`, in any inner order."""
    slices = np.split(order, np.cumsum([part.size for part in parts]))
    return all(set(part.flat) == set(rows) for part, rows in zip(parts, slices, strict=False))


def _classify_fit_error(error: BaseException, X: Array, *_: object) -> list[CheckResult]:
    """Recognise a w of the wrong shape, which raises only later, inside a correct gradient."""
    scopes = [frame.f_locals for frame, _ in walk_tb(error.__traceback__)]
    shapes = {get_shape(scope["w"]) for scope in scopes if "w" in scope}
    return select_results({"weight_shape": shapes - {X.shape[1:]}})


LOGISTIC_STEP = replace(
    multivariate.EXERCISES["ridge_step"],
    solution=my_ridge_step,
    mistakes=multivariate.list_penalised_step_mistakes(my_ridge_step),
    lesson=3,
)
# The sets of rows that a score can use, from (train, validate, test).
ROW_SETS = {
    "training": lambda r, v, t: r,
    "validation": lambda r, v, t: v,
    "test": lambda r, v, t: t,
    "all": lambda r, v, t: np.r_[r, v, t],
    "not_test": lambda r, v, t: np.r_[r, v],
    "not_training": lambda r, v, t: np.r_[v, t],
}
EXERCISES = {
    "split": Exercise(
        my_split,
        select_cases("order", SPLIT_INPUTS),
        ["train", "validate", "test"],
        validator=_validate_split,
        index_results=["train", "validate", "test"],
        lesson=3,
    ),
    "scale": Exercise(
        my_scale,
        select_cases("X train", SPLIT_INPUTS),
        ["Z"],
        [
            *bind_mistakes(
                lambda scale, X, train: scale(X, X[train]),
                [
                    *(
                        mistake
                        for d in (1, 0)
                        for mistake in (
                            ("scaler_leak", lambda X, T, d=d: (X - X.mean(0)) / X.std(0, ddof=d)),
                            ("scaler_leak", lambda X, T, d=d: (X - X.mean(0)) / T.std(0, ddof=d)),
                            ("scaler_leak", lambda X, T, d=d: (X - T.mean(0)) / X.std(0, ddof=d)),
                            (
                                "training_rows_only",
                                lambda X, T, d=d: (T - T.mean(0)) / T.std(0, ddof=d),
                            ),
                        )
                    ),
                    *SCALER_MISTAKES,
                ],
            ),
            (
                "unscaled_rows",
                lambda X, train: (
                    np.where(np.isin(range(len(X)), train), my_scale(X, train).T, X.T).T
                ),
            ),
        ],
        # The step is about the leak, so StandardScaler's ddof=0 is correct too.
        alternatives=[lambda X, train: (X - X[train].mean(axis=0)) / X[train].std(axis=0)],
        array_results=["Z"],
        lesson=3,
    ),
    "fit": Exercise(
        my_fit,
        select_cases("X labels alpha iterations lam", MODEL_INPUTS),
        ["w", "b"],
        list_loop_mistakes(my_fit, my_ridge_step, classification.my_gradient),
        error_classifier=_classify_fit_error,
        array_results=["w"],
        lesson=3,
    ),
    "choice": Exercise(
        my_choice,
        select_cases("guesses y train validate test", PREDICTION_INPUTS),
        ["k"],
        [
            *bind_mistakes(
                lambda select, guesses, y, *parts: my_choice(guesses, y, *[select(*parts)] * 3),
                [
                    *(("choice_leak", ROW_SETS[rows]) for rows in ("test", "not_training", "all")),
                    *(("choice_on_training", ROW_SETS[rows]) for rows in ("training", "not_test")),
                ],
            ),
            (
                "mean_over_candidates",
                lambda guesses, y, r, v, t: (guesses == y)[:, v].mean(0).argmax(),
            ),
            *bind_mistakes(
                lambda pick, guesses, y, r, v, t: pick(np.mean(guesses[:, v] == y[v], axis=1)),
                [
                    ("worst_choice", np.argmin),
                    ("score_as_choice", np.max),
                    ("one_based_choice", lambda scores: scores.argmax() + 1),
                    ("constant_choice", lambda scores: 0),
                    ("constant_choice", lambda scores: len(scores) - 1),
                ],
            ),
        ],
        index_results=["k"],
        lesson=3,
    ),
    "report": Exercise(
        my_report,
        select_cases("guess y train validate test", PREDICTION_INPUTS),
        ["accuracy", "baseline"],
        [
            *(
                (
                    code,
                    lambda guess, y, *parts, f=ROW_SETS[fitted], s=ROW_SETS[scored]: my_report(
                        guess, y, f(*parts), parts[1], s(*parts)
                    ),
                )
                for code, fitted_sets, scored_sets in (
                    ("baseline_leak", ["test", "all"], ["test"]),
                    ("training_score", ["training"], ["training"]),
                    ("validation_score", ["training"], ["validation"]),
                    ("all_rows_score", ["training", "all"], ["all"]),
                )
                for fitted, scored in product(fitted_sets, scored_sets)
            ),
            *(
                (
                    "constant_baseline",
                    lambda guess, y, r, v, t, label=label: (
                        np.mean(guess[t] == y[t]),
                        np.mean(y[t] == label),
                    ),
                )
                for label in (0, 1)
            ),
            *bind_mistakes(
                lambda score, guess, y, r, v, t: (np.mean(guess[t] == y[t]), score(y[r].mean())),
                [("baseline_class", round), ("baseline_class", lambda share: share)],
            ),
            ("error_rate", lambda *a: tuple(1 - score for score in my_report(*a))),
            (
                "count_as_accuracy",
                lambda *a: tuple(np.multiply(my_report(*a), len(a[-1]) / len(a[0]))),
            ),
            ("count_as_accuracy", lambda *a: tuple(len(a[-1]) * score for score in my_report(*a))),
        ],
        lesson=3,
    ),
}
