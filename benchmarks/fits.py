"""The speed and memory of the fits, each beside a baseline measured in the same run."""

import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression  # type: ignore[import-untyped]

from benchmarks.report import Row, report_ratio, report_speedup
from course_utils import fit_linear, fit_logistic, load_dataset, logistic
from course_utils.arrays import Array

REPEAT_COUNT = 7
# Unlike getrusage, VmHWM does not start from the parent process's peak.
PEAK_MEMORY_SCRIPT = """
import re
import numpy as np
from course_utils import fit_logistic

def read_megabytes(field):
    return int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024 / 1e6

idle = read_megabytes("VmRSS")
X = np.random.RandomState(0).normal(size=(100_000, 10))
fit_logistic(X, X[:, 0] > X[::-1, 1], iterations=10_000).status
print(read_megabytes("VmHWM") - idle)
"""


def measure_fits() -> Iterator[Row]:
    """Yield (what, measured, target, is_met) for each row of the benchmark."""
    yield from compare_with_bare_loop()
    yield from compare_with_scikit_learn()
    yield from compare_with_matrix_loop()
    if sys.platform == "linux":
        peak = float(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY_SCRIPT]))
        what = "Peak memory above idle, 100,000 × 10, 10,000 steps"
        yield what, f"{peak:.0f} MB", "under 300 MB", peak < 300


def compare_with_bare_loop() -> Iterator[Row]:
    trucks = load_dataset("food_trucks")
    X, y = trucks[["population"]].to_numpy(), trucks["profit"].to_numpy()
    run_baseline = partial(run_bare_loop, X, y, 0.01, 10_000)
    yield report_speedup(
        "`fit_linear` against a bare NumPy loop that records no cost, 97 rows, 10,000 steps",
        *time_alternately(
            partial(compute_fit_costs, fit_linear, X, y, 0.01, 10_000, scaling="none"), run_baseline
        ),
        min_speedup=4,
    )
    timings = {name: time_alternately(fit, run_baseline) for name, fit in list_difficult_fits()}
    slowest = max(timings, key=lambda name: timings[name][0] / timings[name][1])
    yield report_ratio(
        f"The slowest of {len(timings)} default fits on small ill-conditioned or nearly separable "
        f"tables ({slowest}), with its verdict and predictions",
        *timings[slowest],
        baseline="that loop's time",
        max_ratio=8,
    )


def list_difficult_fits() -> Iterator[tuple[str, Callable[[], object]]]:
    """Yield named default fits on synthetic tables, on which gradient descent is slow."""
    random = np.random.RandomState(0)
    x, X = np.linspace(-9, -3, 82), random.normal(size=(1400, 30))
    collinear = X[:60, :1] + X[:60, :18] / 1000
    score, noise = X[:, :4].sum(axis=1), random.logistic(size=1400)
    cases: dict[str, tuple[Callable[..., Any], Array, Any, dict[str, float]]] = {
        "degree 10": (fit_linear, x, np.sin(x), {"degree": 10}),
        "18 collinear columns": (fit_linear, collinear, noise[:60], {}),
        "λ = 1e10": (fit_linear, x, np.sin(x), {"lam": 1e10}),
        "collinear, two classes": (fit_logistic, collinear[:, :6], noise[:60] > 0, {}),
        "degree 6, two classes": (fit_logistic, X[:50, :2], noise[:50] > 0, {"degree": 6}),
        "nearly separable": (fit_logistic, X[:, :4], score + noise / 20 > 0, {}),
        "nearly separable, 140 rows": (
            fit_logistic,
            X[:140, :4],
            (score + noise / 8)[:140] > 0,
            {},
        ),
        "separable": (fit_logistic, X[:570], score[:570] > 0, {}),
    }
    for name, (fit, rows, y, settings) in cases.items():
        yield name, partial(fit_and_predict, partial(fit, **settings), rows, y)


def compute_fit_costs(fit: Callable[..., Any], *arguments: Any, **settings: Any) -> object:
    """A fit computes its costs when they are first read, so the time must include that."""
    return fit(*arguments, **settings).costs


def fit_and_predict(fit: Callable[..., Any], X: Array, y: Array) -> object:
    model = fit(X, y)
    return model.verdict, model.predict(X)


def compare_with_scikit_learn() -> Iterator[Row]:
    random = np.random.RandomState(3)
    X = random.normal(size=(100_000, 10))
    y = X.sum(axis=1) + random.logistic(size=len(X))
    for fit, estimator, target in (
        (fit_linear, LinearRegression(), y),
        (fit_logistic, LogisticRegression(), y > 0),
    ):
        yield report_ratio(
            f"`{fit.__name__}` with its defaults, 100,000 × 10",
            *time_alternately(partial(fit, X, target), partial(estimator.fit, X, target)),
            baseline="scikit-learn",
            max_ratio=2,
        )


def compare_with_matrix_loop() -> Iterator[Row]:
    random = np.random.RandomState(3)
    for m, n, steps in ((130, 3, 1500), (80_000, 12, 300)):
        X = random.normal(size=(m, n))
        y = X.sum(axis=1) + random.normal(size=m)
        for fit, link, loss, target in (
            (fit_linear, lambda z: z, compute_squared_loss, y),
            (fit_logistic, logistic.sigmoid, compute_log_loss, 1.0 * (y > 0)),
        ):
            yield report_speedup(
                f"`{fit.__name__}` against a vectorised `np.matrix` loop, "
                f"{m:,} × {n}, {steps:,} steps",
                *time_alternately(
                    partial(compute_fit_costs, fit, X, target, 0.01, steps),
                    partial(run_matrix_loop, X, target, 0.01, steps, link, loss),
                ),
                min_speedup=2,
            )


def run_bare_loop(X: Array, y: Array, alpha: float, steps: int) -> tuple[Array, float]:
    """Run linear gradient descent with the fewest NumPy calls, and record nothing."""
    w, b, m = np.zeros(X.shape[1]), 0.0, len(y)
    for _ in range(steps):
        error = X @ w + b - y
        w, b = w - alpha / m * (error @ X), b - alpha / m * error.sum()
    return w, b


def run_matrix_loop(
    X: Array,
    y: Array,
    alpha: float,
    steps: int,
    link: Callable[[Array], Array],
    loss: Callable[[Array, Array], Array],
) -> list[float]:
    """Run the loop of typical study notes: one product for the gradient, then the cost."""
    A = np.matrix(np.asfortranarray(np.column_stack([np.ones(len(y)), X])))  # as a DataFrame gives
    column, theta, costs = np.matrix(y).T, np.matrix(np.zeros(A.shape[1])), []
    for _ in range(steps):
        error = link(A * theta.T) - column
        theta -= alpha / len(y) * (error.T * A)
        costs.append(float(np.sum(loss(link(A * theta.T), column))) / len(y))
    return costs


def compute_squared_loss(f: Array, y: Array) -> Array:
    return np.power(f - y, 2) / 2


def compute_log_loss(f: Array, y: Array) -> Array:
    return -np.multiply(y, np.log(f)) - np.multiply(1 - y, np.log(1 - f))


def time_alternately(
    function: Callable[[], object], baseline: Callable[[], object]
) -> tuple[float, float]:
    """Return the median milliseconds of each. Alternating exposes both to the same load."""
    pairs = [
        [1000 * timeit.timeit(each, number=1) for each in (function, baseline)]
        for _ in range(REPEAT_COUNT)
    ]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)
