import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import log_loss
from synthetic import generate_data

from course_utils.fitting.objective import Objective, compress_rows
from course_utils.inputs import validate_dataset


def create_objective(classification, m=60, degree=1):
    X, y = generate_data(1, m, n=2, classification=classification)
    return Objective(validate_dataset(X, y, classification=classification), degree=degree)


@pytest.mark.parametrize("m", [5, 30, 10_000])
def test_compressed_rows_keep_means_and_covariances(m):
    X, y = generate_data(0, m)
    original, compressed = np.column_stack([X, y]), np.column_stack(compress_rows(X, y))
    assert len(compressed) <= 8
    assert compressed.mean(axis=0) == approx(original.mean(axis=0))
    assert np.cov(compressed.T, ddof=0) == approx(np.cov(original.T, ddof=0))


@pytest.mark.parametrize("m", [10, 50, 200])
@pytest.mark.parametrize("classification", [False, True])
def test_regularisation_path_is_close_to_the_exact_optima(classification, m):
    objective = create_objective(classification, m, degree=6)
    lams = np.random.RandomState(0).permutation(np.geomspace(0.01, 1000, 12))
    for parameters, lam in zip(objective.find_optima(lams), lams, strict=True):
        expected = objective.find_optimum(lam).parameters
        assert parameters == approx(expected, abs=0.01 * max(1, np.abs(expected).max()))


@pytest.mark.parametrize("classification", [False, True])
def test_hessian_matches_finite_differences(classification):
    objective = create_objective(classification)
    optimum, offsets = objective.find_optimum(3), 1e-4 * np.eye(3)

    def compute_second_difference(g, h):
        corners = optimum.parameters + np.array([g + h, g - h, h - g, -g - h])
        return objective.compute_costs(corners, 3) @ [1, -1, -1, 1] / 4e-8

    expected = np.array([[compute_second_difference(g, h) for g in offsets] for h in offsets])
    values, vectors = objective.decompose_local_hessian(3)
    assert vectors * values @ vectors.T == approx(expected, abs=1e-6)


def test_baseline_cost_is_that_of_the_best_constant():
    y = np.array([0, 0, 0, 1])
    linear, logistic = (
        Objective(validate_dataset(range(4), y, classification=flag)) for flag in (False, True)
    )
    assert linear.baseline_cost == approx(y.var() / 2)
    assert logistic.baseline_cost == approx(log_loss(y, [0.25] * 4))


def test_contour_axes_follow_from_the_correlation():
    objective = create_objective(classification=False)
    correlation = abs(np.corrcoef(objective.X.T)[0, 1])
    axis_ratio, axes = objective.compute_contour_axes(0)
    assert axis_ratio == approx(np.sqrt((1 + correlation) / (1 - correlation)))
    assert np.abs(axes[:2]) == approx(np.sqrt(0.5))


@pytest.mark.parametrize("scaling", ["zscore", "none"])
def test_overflow_suggests_z_scores_only_if_they_are_not_in_use(scaling):
    with pytest.raises(ValueError, match="1000") as error:
        Objective(validate_dataset([*range(30), 300], range(31)), scaling, degree=1000)
    assert ("zscore" in str(error.value)) == (scaling == "none")
