import pytest
from pytest import approx
from synthetic import generate_data

from course_utils.fitting.fit import Fit
from course_utils.fitting.history import History
from course_utils.fitting.objective import Objective
from course_utils.inputs import validate_dataset


@pytest.mark.parametrize("steps", [0, 1, 20, 700])
@pytest.mark.parametrize("alpha", [0.01, 2.2, 1e300])
@pytest.mark.parametrize("classification", [False, True])
def test_truncated_and_extended_runs_equal_a_direct_run(classification, alpha, steps):
    X, y = generate_data(0, classification=classification)
    start = History.create(
        Objective(validate_dataset(X, y, classification=classification)), alpha, 1
    )
    direct = start.extend_to(steps)
    for history in (
        start.extend_to(1000).truncate_to(steps),
        start.extend_to(steps // 3).extend_to(steps),
    ):
        assert history.path == approx(direct.path, rel=1e-10)
        assert Fit(history).costs == approx(Fit(direct).costs, rel=1e-10)
        assert history.has_diverged == direct.has_diverged
