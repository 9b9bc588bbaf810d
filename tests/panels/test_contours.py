"""The contours, their labels, the gradient and the surface, against the cost itself."""

import numpy as np
import pytest
from lab_support import find_lines, generate_lab_data, get_panel
from pytest import approx

from course_utils import labs
from course_utils.graphics.marks import Text
from course_utils.panels.contours import GRADIENT, MINIMUM, compute_contours
from harness.lesson_data import create_lesson_lab


def compute_cost(lab, w, b):
    X, y = lab.get_data()
    return np.mean((np.multiply.outer(w, X[:, 0]) + np.asarray(b)[..., None] - y) ** 2, axis=-1) / 2


@pytest.mark.parametrize("seed", range(4))
def test_each_contour_has_the_cost_on_its_label(seed):
    X, y = generate_lab_data("descent", seed)
    lab = labs.descent(X + seed, y + 50 * seed).add_point(1, 9)
    panel = get_panel(lab, "contours")
    rings, levels, _ = compute_contours(
        lab.frame.scene.objective, np.ptp([panel.x.limits, panel.y.limits], axis=1)
    )
    costs = compute_cost(lab, *rings.T).reshape(len(levels), -1)[:, :-1]
    assert costs == approx(np.broadcast_to(levels[:, None], costs.shape))
    labels = [
        float(m.text.replace(",", ""))
        for m in lab.frame.layers["contours"]["data"]
        if isinstance(m, Text)
    ]
    assert len(labels) >= 3
    assert all(np.isclose(label, levels, rtol=1e-9).any() for label in labels)


@pytest.mark.parametrize(("w", "b"), [(0, 0), (2, 5), (1, -15)])
def test_the_arrow_is_the_negative_gradient(w, b):
    lab = create_lesson_lab("line_by_hand").set(w=w, b=b)
    (arrow,) = find_lines(lab, "contours", colour=GRADIENT.colour)
    direction = np.array([arrow.x[1] - w, arrow.y[1] - b])
    expected = np.array(
        [
            compute_cost(lab, w - h, b - k) - compute_cost(lab, w + h, b + k)
            for h, k in 1e-4 * np.eye(2)
        ]
    )
    assert (arrow.x[0], arrow.y[0]) == (approx(w), approx(b))
    assert direction / np.hypot(*direction) == approx(expected / np.hypot(*expected), abs=1e-6)


@pytest.mark.parametrize("view", ["contours", "surface"])
def test_line_by_hand_hides_the_minimum_until_asked(view):
    lab = create_lesson_lab("line_by_hand").set(view=view)
    assert not find_lines(lab, "contours", marker=MINIMUM.marker) and "4.477" not in repr(lab)
    assert find_lines(
        lab.set(show_optimum=True), "contours", marker=MINIMUM.marker
    ) and "4.477" in repr(lab)


def test_contours_keep_their_labels_when_an_edit_moves_the_minimum_to_the_top():
    lab = create_lesson_lab("descent")
    for _ in range(3):
        lab.add_point(22, -7)
    assert sum(isinstance(mark, Text) for mark in lab.frame.layers["contours"]["data"]) >= 2


def test_a_flat_zigzag_is_enlarged():
    lab = create_lesson_lab("descent").set(alpha=0.024, iterations=5)
    *_, inset = (line for line in find_lines(lab, "contours", marker="o") if line.width)
    assert np.abs(np.diff(get_panel(lab, "contours").y.normalize_values(inset.y))).min() > 0.1
    assert not [
        line for line in find_lines(lab.set(alpha=0.001), "contours", marker="o") if line.width
    ]


def test_steps_that_leave_the_panel_are_not_enlarged():
    lab = create_lesson_lab("descent").set(alpha=0.1)
    assert not [line for line in find_lines(lab, "contours", marker="o") if line.width]


def test_the_surface_shows_the_cost_from_the_side_and_the_parameters_from_above():
    lab = create_lesson_lab("descent").set(view="surface", start=(2, -6), alpha=0.02, iterations=20)
    history = lab.get_fit().history
    (side,) = find_lines(lab.set(rotation=(0, 0)), "contours", is_pinnable=True)
    (top,) = find_lines(lab.set(rotation=(0, 90)), "contours", is_pinnable=True)
    for drawn, expected in (
        (side.y, lab.get_fit().costs),
        (top.x, history.path[:, 0]),
        (top.y, history.path[:, 1]),
    ):
        assert np.corrcoef(drawn, expected)[0, 1] == approx(1)
