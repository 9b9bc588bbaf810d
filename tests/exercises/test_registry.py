from functools import partial

import numpy as np
import pandas as pd
import pytest

from course_utils import check, linear, register_exercise
from course_utils.exercises import EXERCISES
from course_utils.exercises.catalogue import BUILT_IN_EXERCISES
from course_utils.exercises.execution import wrap_reference

RANDOM = np.random.default_rng(0)
PAIRS = [tuple(RANDOM.normal(size=(2, m))) for m in (3, 7, 20)]
MODELS = [
    (RANDOM.normal(size=(m, n)), RANDOM.normal(size=m), RANDOM.normal(size=n), RANDOM.random())
    for m, n in ((3, 2), (8, 3), (5, 5))
]


@pytest.fixture(autouse=True)
def restore_exercises():
    yield
    for name in EXERCISES.keys() - BUILT_IN_EXERCISES.keys():
        del EXERCISES[name]


def compute_mae(prediction, target):
    return np.mean(abs(prediction - target))


def compute_lasso_cost(table, target, theta, strength):
    return compute_mae(table @ theta, target) + strength * abs(theta).sum()


def update_weights(table, target, theta, rate):
    return theta - rate * table.T @ (table @ theta - target) / len(target)


def update_weights_per_row(table, target, theta, rate):
    for row, value in zip(table, target, strict=True):
        theta = theta - rate * row * (row @ theta - value)
    return theta


@pytest.mark.parametrize(
    ("diagnosis", "function"),
    [
        ("correct", lambda a, b: sum(abs(a - b)) / len(a)),
        ("No {absolute} value.", lambda a, b: np.mean(a - b)),
        ("missing_mean", lambda a, b: sum(abs(a - b))),
        ("negated_result", lambda a, b: -compute_mae(a, b)),
        ("factor", lambda a, b: 7 * compute_mae(a, b)),
        ("negated_term", lambda a, b: compute_mae(a, -b)),
        ("missing_term", lambda a, b: np.mean(abs(a))),
        ("broadcast", lambda a, b: compute_mae(a[:, None], b)),
        ("first_row", lambda a, b: abs(a[0] - b[0])),
        ("not_finite", lambda a, b: np.log(-compute_mae(a, b))),
        ("unexplained", lambda a, b: np.median(abs(a - b)) + 1),
    ],
)
def test_a_registered_exercise_has_its_own_and_the_general_diagnoses(diagnosis, function):
    register_exercise(
        "mae", compute_mae, PAIRS, {"No {absolute} value.": lambda p, t: np.mean(p - t)}
    )
    assert check("mae", function).diagnosis == diagnosis


@pytest.mark.parametrize(
    ("diagnosis", "function"),
    [
        ("missing_term", lambda X, y, w, lam: compute_mae(X @ w, y)),
        ("term_factor", lambda X, y, w, lam: compute_lasso_cost(X, y, w, lam / len(y))),
        ("rest_factor", lambda X, y, w, lam: abs(X @ w - y).sum() + lam * abs(w).sum()),
        (
            "first_element_omitted",
            lambda X, y, w, lam: compute_mae(X @ w, y) + lam * sum(abs(w[1:])),
        ),
        ("wrong_term", lambda X, y, w, lam: compute_mae(X @ w, y) + lam * w @ w),
    ],
)
def test_a_diagnosis_of_one_term_uses_the_instructors_argument_name(diagnosis, function):
    register_exercise("lasso", compute_lasso_cost, MODELS)
    result = check("lasso", function)
    assert result.diagnosis == diagnosis
    assert "strength" in result.message


def test_an_update_per_row_is_named():
    register_exercise("update", update_weights, MODELS)
    assert check("update", update_weights_per_row).diagnosis == "update_per_row"


def test_a_count_that_is_off_by_one_is_named():
    register_exercise("power", lambda base, degree: base**degree, [(1.5, 2), (3.1, 4)])
    assert check("power", lambda base, degree: base ** (degree - 1)).diagnosis == "one_too_small"
    assert check("power", lambda base, degree: base ** (degree + 1)).diagnosis == "one_too_large"


def test_one_number_is_no_evidence_of_a_factor():
    register_exercise("mae", compute_mae, PAIRS[:1])
    assert check("mae", lambda a, b: np.max(abs(a - b)) + 1).diagnosis == "unexplained"


@pytest.mark.parametrize(
    ("solution", "cases"),
    [
        (np.tanh, [(np.arange(3.0),)]),
        (partial(round, ndigits=1), [(1.26,)]),
        (lambda *values: sum(values), [(1, 2, 3)]),
        (lambda: 42, [()]),
        (lambda z, threshold=0: z > threshold, [(np.array([-1, 1]),)]),
        (lambda values: (min(values), max(values)), [([1, 5],), ([2, 0, 7],)]),
        (lambda table, name: table[name].mean(), [(pd.DataFrame({"a": [1, np.nan]}), "a")]),
        (lambda function, x: function(x), [(np.exp, 1.0)]),
    ],
)
def test_other_kinds_of_arguments_and_results_work(solution, cases):
    register_exercise("other", solution, iter(cases))
    assert check("other", solution).diagnosis == "correct"
    assert check("other", lambda *_: 0.123).status == "failed"


def test_registering_again_replaces_the_exercise():
    register_exercise("error", compute_mae, PAIRS)
    assert EXERCISES["error"].function_name == "compute_mae"
    register_exercise("error", np.subtract, PAIRS)
    assert check("error", np.subtract).passed
    assert not check("error", compute_mae).passed


def test_later_cells_cannot_change_the_solution_or_its_cases():
    namespace, cases = {"np": np}, [(np.array([1.0, 2.0]),), (np.array([3.0, 1.0, 7.0]),)]
    exec("def my_mean(x): return x.mean()\ndef my_centre(x): return x - my_mean(x)", namespace)
    register_exercise("mean", namespace["my_mean"], cases)
    register_exercise("centre", namespace["my_centre"], cases)
    cases[0][0][:] = np.nan
    exec("def my_mean(x): return x.sum()", namespace)
    assert check("centre", namespace["my_centre"]).diagnosis == "missing_mean"
    assert check("centre", lambda x: x - x.mean()).passed


def test_solutions_that_mention_each_other_s_names_are_diagnosed():
    namespace = {}
    exec("def mean(x, y): return x.std()\ndef std(x, y): return x.mean()", namespace)
    register_exercise("first", namespace["mean"], PAIRS)
    register_exercise("second", namespace["std"], PAIRS)
    assert check("first", lambda x, y: np.median(x)).status == "failed"
    assert check("second", lambda x, y: x.sum()).diagnosis == "missing_mean"


def test_an_answer_that_calls_the_registered_solution_earns_no_point():
    register_exercise("loss", lambda f, y: linear.loss(f, y), PAIRS)
    solution = EXERCISES["loss"].solution
    assert check("loss", lambda f, y: solution(f, y)).uses_package
    assert not check("loss", wrap_reference(solution)).uses_package
    assert not check("loss", lambda f, y: (f - y) ** 2 / 2).uses_package


@pytest.mark.parametrize(
    ("parameter", "changes"),
    [
        *(("name", {"name": name}) for name in ("cost", "", None)),
        *(("cases", {"cases": cases}) for cases in ([], 3, PAIRS[0], [(1, 2), (1,)], [(1,)])),
        *(
            ("solution", {"solution": solution})
            for solution in (
                "mae",
                lambda a, b: None,
                lambda a, b: "text",
                lambda a, b: a[10],
                lambda a, b: np.nan,
                lambda a, b: 1e-30,
                lambda a, b: RANDOM.random(),
                lambda a, b: np.subtract(a, b, out=a),
                lambda a, b: (1, 2) if len(a) == 3 else 1,
            )
        ),
        *(
            ("mistakes", {"mistakes": mistakes})
            for mistakes in ([len], {"text": 3}, {len: "text"}, {"same": compute_mae}, {"x": len})
        ),
    ],
)
def test_a_bad_definition_names_its_parameter_and_changes_nothing(parameter, changes):
    register_exercise("mae", compute_mae, PAIRS)
    before = dict(EXERCISES)
    with pytest.raises(ValueError, match=parameter):
        register_exercise(**{"name": "mae", "solution": compute_mae, "cases": PAIRS} | changes)
    assert all(EXERCISES[name] is before[name] for name in EXERCISES)
