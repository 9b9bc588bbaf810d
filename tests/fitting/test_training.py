"""What `fit_linear` and `fit_logistic` return, for each choice of omitted settings."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss
from synthetic import compute_z_scores, generate_data, generate_ill_conditioned_data

from course_utils import fit_linear, fit_logistic, linear

COLLINEAR_X = np.arange(40.0)[:, None] + generate_data(0, n=2)[0] / 1000
COLLINEAR_Y = COLLINEAR_X @ [1, -1]


@pytest.mark.parametrize("seed", range(60))
def test_default_fit_matches_scikit_learn_on_new_rows(seed):
    X, y = generate_ill_conditioned_data(seed)
    new_X = np.column_stack([np.roll(column, j) for j, column in enumerate(X.T)])
    Z, new_Z = ((rows - X.mean(axis=0)) / X.std(axis=0) for rows in (X, new_X))
    if seed % 3:
        fit = fit_linear(X, y)
        assert fit.predict(new_X) == approx(LinearRegression().fit(Z, y).predict(new_Z), rel=1e-6)
    else:
        fit = fit_logistic(X, y > 0)
        reference = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12).fit(Z, y > 0)
        assert fit.predict_proba(new_X) == approx(reference.predict_proba(new_Z)[:, 1], abs=1e-5)
    assert fit.status == "converged"


@pytest.mark.parametrize("lam", [1e7, 1e10, 1e100])
def test_default_fit_with_a_large_penalty_predicts_the_mean(lam):
    assert fit_linear(range(5), range(30, 71, 10), lam=lam).predict([4]) == approx(50)
    assert fit_logistic(range(4), [0, 1, 1, 1], lam=lam).predict_proba([9]) == approx(0.75)


def test_default_fit_finds_a_power_exactly():
    x, year = np.arange(21.0), np.arange(2000, 2021)
    assert fit_linear(x, x**5, degree=5).predict([3]) == approx(243)
    assert fit_linear(year, (year - 2012) ** 2, degree=2).predict([2022]) == approx(100)


def test_given_iterations_are_run_exactly():
    fit = fit_linear(COLLINEAR_X, COLLINEAR_Y, iterations=7)
    assert (len(fit.costs), fit.status) == (8, "descending")
    assert fit.predict(COLLINEAR_X) == approx(COLLINEAR_X @ fit.w + fit.b)
    assert fit.parameters.tolist() == fit.history.path[-1].tolist()


@pytest.mark.parametrize("settings", [{"alpha": 1e-4}, {"gradient": linear.gradient}])
def test_given_alpha_or_gradient_descends_to_the_optimum(settings):
    X, y = generate_data(0)
    fit = fit_linear(X, y, **settings)
    assert fit.parameters.tolist() == fit.history.path[-1].tolist()
    assert fit.predict(X) == approx(LinearRegression().fit(X, y).predict(X))


def test_given_alpha_refuses_to_predict_short_of_the_optimum():
    fit = fit_linear(COLLINEAR_X, COLLINEAR_Y, alpha=0.5)
    with pytest.raises(ValueError, match=r"fit\.optimum\.predict"):
        fit.predict(COLLINEAR_X)
    assert fit.optimum.predict(COLLINEAR_X) == approx(COLLINEAR_Y)


@pytest.mark.parametrize("alpha", [1e-9, 50])
def test_alpha_that_cannot_converge_gets_the_short_budget(alpha):
    X, y = generate_data(0, classification=True)
    fit = fit_logistic(X, y, alpha)
    assert fit.history.steps == 10_000
    assert fit_logistic(X, y, **{"alpha": alpha} | fit.verdict.advice.changes).status == "converged"
    with pytest.raises(ValueError, match="α"):
        fit.predict(X)


def test_fit_continues_from_the_parameters_of_another():
    X, y = generate_data(6)
    first = fit_linear(X + 5, y, 0.01, 20)
    second = fit_linear(X + 5, y, 0.01, 20, start=(first.w, first.b))
    assert second.costs == approx(fit_linear(X + 5, y, 0.01, 40).costs[20:])


def test_a_named_start_is_matched_to_the_columns():
    X, y = generate_data(6, n=2)
    X = pd.DataFrame(X, columns=["a", "b"])
    fit = fit_linear(X, y, iterations=0, start=(pd.Series({"b": 2, "a": 1}), 0))
    assert fit.w == approx([1, 2])
    with pytest.raises(ValueError, match="'a'"):
        fit_linear(X, y, start=({"c": 1, "b": 2}, 0))


@pytest.mark.parametrize("seed", range(5))
def test_separable_classes_get_labels_but_no_arbitrary_probability(seed):
    X, _ = generate_data(seed, m=200)
    y = X.sum(axis=1) > 0.3
    fit = fit_logistic(X, y)
    assert fit.predict(X).tolist() == y.tolist()
    assert fit.predict_proba([[3, 3, 3]]) == approx(1, abs=0.005)
    with pytest.raises(ValueError, match="lam=1"):
        fit.predict_proba([-fit.b * fit.w / (fit.w @ fit.w)])  # on the boundary
    with pytest.raises(ValueError, match="lam"):
        _ = fit.optimum


@pytest.mark.parametrize("seed", range(15))
def test_narrow_margin_costs_no_label(seed):
    X, _ = generate_ill_conditioned_data(seed)
    score = compute_z_scores(X) @ np.random.RandomState(seed).normal(size=X.shape[1])
    y = score > np.median(score)
    fit = fit_logistic(X, y)
    assert fit.predict(X).tolist() == y.tolist() == (X @ fit.w + fit.b > 0).tolist()
    assert ("Newton" in fit.verdict.facts) == (fit.parameters != fit.history.path[-1]).any()


def test_real_classes_that_barely_separate():
    X, y = load_breast_cancer(return_X_y=True)
    assert fit_logistic(X, y).predict(X).tolist() == y.tolist()
    short_fit = fit_logistic(X, y, iterations=100)
    assert log_loss(y, short_fit.predict_proba(X)) == approx(short_fit.costs[-1])


@pytest.mark.parametrize("m", [200, 20_000])
def test_partial_separation_keeps_the_other_rows_probabilities(m):
    X, y = generate_data(0, m, classification=True)
    group = np.arange(m) < m // 20
    with_group = np.column_stack([X, group])
    expected = fit_logistic(X[~group], y[~group]).predict_proba(X[~group])
    actual = fit_logistic(with_group, group | (y > 0)).predict_proba(with_group[~group])
    assert actual == approx(expected, abs=0.005)


@pytest.mark.parametrize("seed", range(10))
def test_row_order_and_column_units_do_not_change_predictions(seed):
    random = np.random.RandomState(seed)
    X, y = generate_data(seed, classification=True)
    order = random.permutation(len(y))
    converted = (X + random.uniform(-1000, 1000, 3)) * 10.0 ** random.randint(-9, 10, 3)
    settings = {"alpha": 0.05, "iterations": 60, "lam": seed % 3, "degree": 1 + seed % 2}
    for fit, method in ((fit_linear, "predict"), (fit_logistic, "predict_proba")):
        expected = getattr(fit(X, y, **settings), method)(X)
        actual = getattr(fit(converted[order], y[order], **settings), method)(converted)
        assert actual == approx(expected)


@pytest.mark.parametrize("seed", range(200))
def test_any_data_within_the_limits_gives_a_finite_fit(seed):
    random = np.random.RandomState(seed)
    m, n, is_logistic = random.choice([2, 3, 10, 40]), random.randint(1, 4), seed % 2
    scaling = random.choice(["none", "max", "mean", "zscore"])

    def generate_column():
        scale, offset = 10.0 ** random.choice([-90, -6, 0, 0, 0, 0, 9, 90], 2)
        return random.normal(size=m).round(random.randint(3)) * scale + random.randint(2) * offset

    X = np.column_stack([generate_column() for _ in range(n)])
    fit = (fit_logistic if is_logistic else fit_linear)(
        X,
        random.permutation(m) % 2 if is_logistic else generate_column(),
        alpha=[None, None, 1e-3, 1e200][random.randint(4)],
        iterations=30,
        lam=random.choice([0, 1, 1e50]),
        scaling=scaling,
        degree=1 if scaling == "none" else random.choice([1, 3]),
    )
    assert np.isfinite([*fit.costs, *fit.w, fit.b]).all()
    assert "nan" not in repr(fit)
    assert fit.status == "diverged" or np.isfinite(fit.predict(X)).all()
