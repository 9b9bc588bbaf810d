"""Composed steps, compressed rows and blocked costs, against a loop written from the equations."""

import numpy as np
import pytest
from pytest import approx
from synthetic import generate_data

from course_utils import fit_linear, fit_logistic, logistic


def run_plain_loop(X, y, alpha, lam, steps, start, is_logistic=False):
    w, b, m, path, costs = start[0], start[1], len(y), [], []
    for _ in range(steps + 1):
        z = X @ w + b
        error = (0.5 + 0.5 * np.tanh(z / 2) if is_logistic else z) - y
        losses = np.logaddexp(0, z) - y * z if is_logistic else error**2 / 2
        path.append([*w, b])
        costs.append(losses.mean() + lam * (w @ w) / (2 * m))
        w, b = w - alpha * (X.T @ error + lam * w) / m, b - alpha * error.mean()
    return np.array(path), costs


@pytest.mark.parametrize("share_of_limit", [1e-9, 0.002, 0.99, 1.0005, 1.03, 50])
@pytest.mark.parametrize(("m", "lam"), [(8, 0), (97, 2), (5000, 70)])
def test_linear_run_matches_the_plain_loop(m, lam, share_of_limit):
    X, y = generate_data(m, m)
    X, y, start = np.column_stack([X + 2, X[:, 0] + 2]), y + 50, (np.linspace(-1, 1, 4), 3)
    settings = {"lam": lam, "scaling": "none", "start": start}
    limit = fit_linear(X, y, iterations=0, **settings).objective.compute_max_stable_alpha(lam)
    fit = fit_linear(X, y, share_of_limit * limit, 5000, **settings)
    path, costs = run_plain_loop(X, y, share_of_limit * limit, lam, fit.history.steps, start)
    assert np.abs(fit.history.path - path).max() < 1e-11 * np.abs(path).max()
    assert fit.costs == approx(costs, rel=1e-10)
    assert (fit.status == "diverged") == (share_of_limit > 1)
    if fit.history.steps < 5000:
        assert costs[-2] <= 1000 * max(costs[0], np.mean(y**2) / 2) < costs[-1]


@pytest.mark.parametrize(
    ("m", "alpha", "start_w"), [(30, 0.5, 0), (30, 1, 900), (1500, 0.5, 0), (1500, 1, 900)]
)
def test_logistic_run_matches_the_plain_loop(m, alpha, start_w):
    X, y = generate_data(1, m, classification=True)
    start = np.full(3, start_w), 0
    fit = fit_logistic(X, y, alpha, 600, lam=2, scaling="none", start=start)
    path, costs = run_plain_loop(X, y, alpha, 2, 600, start, is_logistic=True)
    assert np.abs(fit.history.path - path).max() < 1e-10 * np.abs(path).max()
    assert fit.costs == approx(costs, rel=1e-10)


@pytest.mark.parametrize("seed", range(25))
def test_probed_logistic_step_matches_the_displayed_loop(seed):
    random = np.random.RandomState(seed)
    X, y = generate_data(seed, random.choice([12, 60, 500]), classification=True)
    settings = {"lam": random.choice([0, 0.1, 30]), "degree": random.randint(1, 4)}
    limit = fit_logistic(X, y, iterations=0, **settings).objective.compute_max_stable_alpha(30)
    settings |= {"alpha": limit * 10 ** random.uniform(-6, 0), "iterations": 700}
    expected = fit_logistic(X, y, gradient=logistic.gradient, **settings)
    actual = fit_logistic(X, y, **settings)
    assert actual.history.path == approx(expected.history.path, rel=1e-9, abs=1e-13)
    assert actual.costs == approx(expected.costs, rel=1e-10)


def test_overflow_of_the_step_matrix_is_not_divergence_of_the_run():
    fit = fit_linear([1, 2, 3], [0, 0, 0], alpha=100, iterations=3000)
    assert fit.costs.tolist() == [0] * 3001


def test_integers_are_computed_as_floats_and_left_unchanged():
    X, y, w = np.array([[1], [2], [4]]), np.array([1, 2, 2]), np.array([1])
    fit = fit_linear(X, y, 0.1, 1, scaling="none", start=(w, 0))
    assert [*fit.w, fit.b] == approx([1 - 0.8 / 3, -0.2 / 3])
    assert (X.tolist(), y.tolist(), w.tolist()) == ([[1], [2], [4]], [1, 2, 2], [1])
