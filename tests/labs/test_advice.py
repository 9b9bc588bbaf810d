"""Advice is a change that the lab can make, and making it helps."""

import itertools

import numpy as np
import pytest
from lab_support import CLASSIFIERS, generate_lab_data, list_sliders

from course_utils import labs
from course_utils.fitting.advice import AdjustableSettings
from course_utils.fitting.verdict import diagnose_run
from harness.lesson_data import create_lesson_lab


def sample_settings(lab, count):
    """Return every corner of the sliders' ranges, then `count` random settings."""
    options, random = {c.name: c.options for c in list_sliders(lab)}, np.random.RandomState(0)
    corners = itertools.product(*((values[0], values[-1]) for values in options.values()))
    samples = (
        [values[random.randint(len(values))] for values in options.values()] for _ in range(count)
    )
    return [dict(zip(options, values, strict=True)) for values in (*corners, *samples)]


def measure_remaining_cost(lab):
    """Return the fraction of the possible drop in cost that remains."""
    history = lab.get_fit().history
    optimum = history.objective.find_optimum(history.lam)
    if history.has_diverged or not optimum.attained:
        return np.inf if history.has_diverged else 1e9
    return (history.cost - optimum.cost) / (history.initial_cost - optimum.cost + 1e-300)


def is_advice_helpful(lab):
    before, remaining, settings = lab.frame, measure_remaining_cost(lab), lab.state.settings
    adjustable = AdjustableSettings(lab.controls)
    is_about_descent = (
        before.changes == diagnose_run(lab.get_fit().history, adjustable).advice.changes
    )
    after = lab.apply_advice().frame
    assert lab.state.settings != settings
    if "validation" in before.scores and not is_about_descent:
        gain = after.scores["validation"] - before.scores["validation"]
        return (gain if lab.name in CLASSIFIERS else -gain) > 0
    return lab.get_fit().status == "converged" or measure_remaining_cost(lab) < remaining


@pytest.mark.parametrize("is_lesson_data", [True, False])
@pytest.mark.parametrize(
    "name", ["descent", "tune_learning_rate", "scaling", "ridge", "boundary", "overfitting"]
)
def test_following_the_advice_helps(name, is_lesson_data):
    X, y = generate_lab_data(name, 3, 90)
    lab = create_lesson_lab(name) if is_lesson_data else getattr(labs, name)(np.exp(X / 2) * 10, y)
    advised = [
        settings for settings in sample_settings(lab, 20) if lab.set(**settings).frame.changes
    ]
    assert len(advised) > 8
    assert [settings for settings in advised if not is_advice_helpful(lab.set(**settings))] == []
