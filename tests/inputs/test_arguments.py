from collections import namedtuple

import numpy as np
import pandas as pd
import pytest

from course_utils import fit_linear, fit_logistic
from course_utils.inputs.arguments import validate_start

INVALID_VALUES = {
    "alpha": [0, 10**400, -1, np.nan, "0.1", True],
    "lam": [-1, np.inf],
    "iterations": [1.5, -1, "10", 10**12],
    "scaling": ["standard", None],
    "degree": [0, 2.5, 10**9],
    "start": [[0, 0, 0], ([1, 2], 0), ([np.nan], 0), ([10**400], 0)],
    "gradient": [3, lambda X, y, w, b: 0],
}


@pytest.mark.parametrize(("name", "values"), INVALID_VALUES.items())
def test_error_starts_with_the_argument_name(name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} "):
            fit_linear([1, 2, 3], [1, 2, 4], **{name: value})


@pytest.mark.parametrize("threshold", [0, 1, "0.5"])
def test_invalid_threshold(threshold):
    with pytest.raises(ValueError, match=r"^threshold "):
        fit_logistic([1, 2, 3], [0, 1, 0]).predict([1], threshold)


@pytest.mark.parametrize(
    "w",
    [
        {"rooms": 2, "size": 1},
        pd.Series({"rooms": 2, "size": 1}),
        pd.DataFrame({"rooms": [2], "size": [1]}),
        namedtuple("Weights", "rooms size")(2, 1),
        pd.Series([1, 2]),
        [1, 2],
    ],
)
def test_start_is_matched_by_name_if_it_has_names(w):
    actual, b = validate_start((w, 5), 2, ("size", "rooms"))
    assert (actual.tolist(), b) == ([1, 2], 5)


@pytest.mark.parametrize("keys", [["size"], ["size", "area"], ["const", "size", "rooms"], [1, 0]])
def test_start_with_other_names_is_refused(keys):
    with pytest.raises(ValueError, match=r"^start .*'size', 'rooms'"):
        validate_start((pd.Series(1, keys), 5), 2, ("size", "rooms"))


def test_start_whose_cost_overflows():
    with pytest.raises(ValueError, match="start="):
        fit_linear([1e90, 2e90], [1, 2], start=([1e90], 0))
