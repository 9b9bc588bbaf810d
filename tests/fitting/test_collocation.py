"""Collocated logistic steps, against the loop that the lessons display."""

from itertools import islice

import numpy as np
import pytest
from synthetic import generate_data, generate_ill_conditioned_data

from course_utils import fit_logistic, logistic
from course_utils.descent import descend
from course_utils.fitting import collocation, steps


def measure_path_error(fit):
    """Return the largest difference from the displayed loop in any z, relative to the largest z."""
    history, objective = fit.history, fit.objective
    *w, b = history.path[0]
    loop = descend(
        logistic.gradient, objective.X, objective.y, np.array(w), b, history.alpha, history.lam
    )
    expected = np.array([[*w, b] for w, b in islice(loop, history.steps)])
    Z = objective.design_matrix
    return np.abs((history.path[1:] - expected) @ Z.T).max() / np.abs(expected @ Z.T).max()


@pytest.fixture
def results(monkeypatch):
    """The result of each call to `collocate_steps`."""
    results = []

    def record_result(*arguments):
        results.append(collocation.collocate_steps(*arguments))
        return results[-1]

    monkeypatch.setattr(steps, "collocate_steps", record_result)
    return results


@pytest.mark.parametrize("seed", range(60))
def test_any_stable_run_matches_the_displayed_loop(seed):
    random = np.random.RandomState(seed)
    X, y = generate_ill_conditioned_data(seed) if seed % 2 else generate_data(seed, m=8 + 5 * seed)
    labels = (X[:, 0] > np.median(X[:, 0])) if seed % 3 == 0 else y > np.median(y)
    settings = {
        "lam": random.choice([0, 0, 0.01, 1, 1e4]),
        "degree": random.choice([1, 1, 3]),
        "scaling": random.choice(["zscore", "max", "mean", "none"]),
    }
    objective = fit_logistic(X, labels, iterations=0, **settings).objective
    share = random.choice([1e-4, 0.1, 0.5, 0.99, 0.99999])
    alpha = share * objective.compute_max_stable_alpha(settings["lam"])
    start = random.normal(size=objective.n) * random.choice([0, 0, 1, 100]), 0
    fit = fit_logistic(X, labels, alpha, 2000, start=start, **settings)
    assert measure_path_error(fit) < 1e-9


def test_a_smooth_run_is_collocated(results):
    fit = fit_logistic(*generate_data(0, classification=True), iterations=10_000, degree=4)
    assert sum(len(rows) for rows in results) == 10_000 - steps.FIRST_LOGISTIC_STEPS
    assert measure_path_error(fit) < 1e-10


def test_a_slowly_fading_oscillation_is_not_smoothed(results):
    X, y = generate_data(0, classification=True)
    limit = fit_logistic(X, y, iterations=0).objective.compute_max_stable_alpha(1e6)
    fit = fit_logistic(X, y, 0.999 * limit, 2000, lam=1e6, start=([1, 1, 1], 0))
    assert results and all(rows is None for rows in results)
    assert measure_path_error(fit) < 1e-12
