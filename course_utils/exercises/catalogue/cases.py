"""The inputs of the built-in exercises, as a value for each parameter name.

The first of each list is small enough to compute by hand. The rest are random, with fixed seeds,
so that no wrong formula is right by coincidence.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..exercise import Case

type Inputs = dict[str, Any]

PROJECT_ROW_COUNT = 333  # the penguins of lesson 3's project


def select_cases(names: str, inputs: Iterable[Inputs]) -> list[Case]:
    """Return the values of the space-separated `names` in each of `inputs`."""
    return [tuple(values[name] for name in names.split()) for values in inputs]


def _generate_inputs(m: int, n: int, sign: int = 1, y_scale: float = 1) -> Inputs:
    random = np.random.RandomState(m)
    shapes = {"x": (m,), "X": (m, n), "y": (m,), "z": (m,), "w": (n,)}
    values = {name: random.uniform(-2, 2, shape).round(2) for name, shape in shapes.items()}
    b, slope, alpha, lam = random.uniform(0.1, [2, 2, 0.9, 9]).round(2).tolist()
    return values | {
        "y": y_scale * values["y"],
        "labels": random.permutation(m) % 2.0,
        "order": random.permutation(m),
        "train": random.permutation(m)[: m * 3 // 5],
        "slope": sign * slope,
        "b": sign * b,
        "alpha": alpha,
        "lam": lam,
        "iterations": n + 2,
    }


def _generate_prediction_inputs(m: int) -> Inputs:
    """Return predictions with no ties, whose best on the validation rows is best on no others."""
    random = np.random.RandomState(m)
    train, validate, test = parts = np.split(random.permutation(m), [m * 3 // 5, m * 4 // 5])
    subsets = [*parts, np.r_[train, validate], np.r_[validate, test], np.arange(m)]
    while True:
        y, *guesses = random.randint(2, size=(4 + m % 2, m))
        scores = [np.equal(guesses, y)[:, rows].sum(axis=1) for rows in subsets]
        if (
            len(set(scores[1])) == len(guesses)
            and all(np.sum(score == score.max()) == 1 for score in scores)
            and sum(score.argmax() == scores[1].argmax() for score in scores) == 1
            and all(y[rows].mean() != 0.5 for rows in subsets)
        ):
            indices = {"train": train, "validate": validate, "test": test}
            return {"guesses": np.array(guesses), "guess": guesses[0], "y": y, **indices}


# Tall, single-column, square and wide, so that confusing rows with columns fails at least once.
MODEL_INPUTS: list[Inputs] = [
    {
        "x": np.array([1.0, 2.0, 3.0]),
        "X": np.array([[1.0, 2.0], [2.0, 0.0], [3.0, 1.0]]),
        "y": np.array([2.0, 1.0, 6.0]),
        "labels": np.array([0.0, 1.0, 1.0]),
        "z": np.array([-2.0, 0.0, 1.0]),
        "w": np.array([2.0, -1.0]),
        "slope": 2.0,
        "b": 1.0,
        "alpha": 0.1,
        "lam": 3.0,
        "iterations": 2,
    },
    _generate_inputs(7, 3, -1),
    _generate_inputs(12, 1, 1, y_scale=100),
    _generate_inputs(4, 4, -1),
    _generate_inputs(3, 5, 1),
    _generate_inputs(PROJECT_ROW_COUNT, 4, -1),
]
# Both signs of z meet both labels. At 40 a probability rounds to 1, and at 800 exp overflows.
EXTREME_INPUTS = [MODEL_INPUTS[0] | {"b": b} for b in (40.0, -40.0, 800.0, -800.0)]
# Every remainder of m modulo 5 occurs, so inconsistent rounding loses or repeats a row.
SPLIT_INPUTS: list[Inputs] = [
    {
        "order": np.array([3, 0, 4, 1, 2]),
        "train": np.array([3, 0, 4]),
        "X": np.array([[2.0, 30.0], [6.0, 0.0], [8.0, 70.0], [1.0, 10.0], [3.0, 20.0]]),
    },
    *map(
        _generate_inputs,
        (10, 11, 12, 13, 14, 100, PROJECT_ROW_COUNT),
        (3, 1, 2, 7, 2, 2, 4),
        strict=True,
    ),
]
# A choice is one of a few integers, so it takes many cases to rule out chance.
PREDICTION_INPUTS: list[Inputs] = [
    {
        "guesses": np.array(
            [[1, 1, 0, 1, 1, 1, 0, 1], [0, 0, 0, 0, 0, 1, 1, 0], [1, 0, 0, 1, 0, 0, 0, 1]]
        ),
        "guess": np.array([1, 1, 0, 0, 1, 1, 0, 1]),
        "y": np.array([1, 1, 0, 0, 0, 0, 0, 1]),
        "train": np.array([0, 1, 2]),
        "validate": np.array([3, 4]),
        "test": np.array([5, 6, 7]),
    },
    *map(_generate_prediction_inputs, (51, 57, 62, 66, 69, 73, 78, 84, 91, 99, PROJECT_ROW_COUNT)),
]
