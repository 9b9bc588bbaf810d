"""The Python equivalents of the gestures."""

import numpy as np
import pandas as pd
import pytest
from lab_support import assert_frame_is_drawn, find_lines, generate_lab_data
from pytest import approx

from course_utils import fit_logistic, labs
from course_utils.labs.engine.edits import MAX_EDITS
from harness.lesson_data import create_lesson_lab


def test_set_accepts_any_valid_value_and_changes_nothing_otherwise():
    lab = create_lesson_lab("overfitting").set(
        alpha=0.0123, iterations=777, lam=0.42, rows=33, degree=7
    )
    history, state = lab.get_fit().history, lab.state
    assert (history.alpha, history.steps, history.lam, history.objective.X.shape) == (
        0.0123,
        777,
        0.42,
        (33, 35),
    )
    for name, value in {
        "alpha": 0,
        "iterations": 2.5,
        "rows": 201,
        "degree": "6",
        "seed": -1,
        "new_class": [1],
        "beta": 1,
    }.items():
        with pytest.raises(ValueError, match=name):
            lab.set(lam=1, **{name: value})
    assert lab.state == state


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_match_the_same_edits_to_a_list(seed):
    random, (X, y) = np.random.RandomState(seed), generate_lab_data("descent", seed, 12)
    lab, rows, original = labs.descent(X, y), np.column_stack([X, y]).tolist(), X.copy()
    axes = [(panel.x, panel.y) for panel in lab.frame.panels]
    for action in random.choice(["add", "move", "remove"], 20):
        index, row = random.randint(-len(rows), len(rows)), random.normal(size=2).tolist()
        if action == "add":
            lab.add_point(*row)
            rows.append(row)
        elif action == "move":
            lab.move_point(index, *row)
            rows[index] = row
        else:
            lab.remove_point(index)
            del rows[index]
    assert np.column_stack(lab.get_data()).tolist() == rows
    assert [*lab.get_fit().optimum.w, lab.get_fit().optimum.b] == approx(
        np.polyfit(*np.transpose(rows), 1)
    )
    assert [(panel.x, panel.y) for panel in lab.frame.panels] == axes
    assert np.array_equal(X, original)


def test_a_point_takes_the_caller_s_labels():
    X, y = generate_lab_data("boundary")
    lab = labs.boundary(X, np.where(y, "pass", "fail"), positive="fail").add_point((0.5, 1), "pass")
    X, labels = lab.get_data()
    assert (X[-1].tolist(), labels[-1]) == ([0.5, 1], "pass")
    alpha = lab.state.settings["alpha"]
    assert lab.get_fit().predict_proba(X) == approx(
        fit_logistic(X, labels, alpha, 1000, positive="fail").predict_proba(X)
    )


def test_a_named_point_is_matched_by_name():
    X, y = generate_lab_data("boundary")
    lab = labs.boundary(pd.DataFrame(X, columns=["a", "b"]), y)
    for point in ({"b": 2, "a": 1}, pd.Series({"b": 2, "a": 1})):
        assert lab.add_point(point, 1).get_data()[0][-1].tolist() == [1, 2]


@pytest.mark.parametrize(
    "edit",
    [
        lambda lab: lab.add_point(1, 1),
        lambda lab: lab.add_point((1, np.nan), 1),
        lambda lab: lab.add_point([(1, 2), (3, 4)], 1),
        lambda lab: lab.add_point((1, 2), 2),
        lambda lab: lab.add_point((1, 2), [1]),
        lambda lab: lab.move_point(3, (1, 2), 0),
        lambda lab: lab.move_point(2, (5, 5), 0),
        lambda lab: lab.remove_point(2),
        lambda lab: lab.remove_point(0.5),
    ],
)
def test_an_invalid_edit_changes_nothing(edit):
    lab = labs.boundary([[0, 1], [1, 0], [2, 2]], [0, 0, 1])
    with pytest.raises(ValueError):
        edit(lab)
    assert lab.state.edits == ()


def test_too_few_rows_and_too_many_edits_are_refused():
    lab = labs.descent([1, 1, 2], [1, 2, 4])
    with pytest.raises(ValueError):
        lab.remove_point(2)
    for index in range(MAX_EDITS):
        lab.add_point(index, 0)
    with pytest.raises(ValueError, match=str(MAX_EDITS)):
        lab.add_point(0, 0)
    assert_frame_is_drawn(lab.move_point(-1, 3, 3))


def test_removing_an_added_point_leaves_no_edit():
    lab = labs.descent([1, 2, 3], [1, 2, 4])
    initial_state = lab.state
    for index in range(MAX_EDITS + 1):
        lab.add_point(index, 0).add_point(index, 1).remove_point(3).remove_point(3)
    assert lab.state == initial_state


def test_an_edited_row_of_a_large_table_is_drawn_and_every_row_is_fitted():
    X, y = generate_lab_data("descent", m=5000)
    lab = labs.descent(X, y)
    (before,) = find_lines(lab, "fit", "data", marker="o")
    index = min({*range(5000)} - {*before.ids})
    (after,) = find_lines(lab.move_point(index, 1, 2), "fit", "data", marker="o")
    assert ({*after.ids} - {*before.ids}, len(after.ids), lab.get_fit().objective.m) == (
        {index},
        600,
        5000,
    )


@pytest.mark.parametrize("name", labs.__all__)
def test_a_pinned_run_keeps_its_curves(name):
    lab = create_lesson_lab(name)
    expected = {
        p.id: [
            line
            for layer in ("data", "model")
            for line in find_lines(lab, p.id, layer, is_pinnable=True)
        ]
        for p in lab.frame.panels
    }
    slider = lab.controls.get("alpha") or lab.controls["w"]
    lab.pin_run().set(**{slider.name: slider.options[3]}).remove_point(0)
    assert any(expected.values())
    for panel_id, lines in expected.items():
        assert [approx(line.y, nan_ok=True) for line in lines] == [
            line.y for line in find_lines(lab, panel_id, "pins")
        ]
    assert lab.clear_pins().frame.pin_legend == []


def test_four_pins_have_distinct_styles_and_labels():
    lab = create_lesson_lab("descent")
    for alpha in (0.001, 0.003, 0.01, 0.02):
        lab.set(alpha=alpha).pin_run().pin_run()
    styles, labels = zip(*lab.frame.pin_legend, strict=True)
    assert labels == ("α = 0.001", "α = 0.003", "α = 0.01", "α = 0.02")
    assert len({style.colour for style in styles}) == len({style.dashes for style in styles}) == 4
    with pytest.raises(ValueError, match="4"):
        lab.set(alpha=0.005).pin_run()


def test_a_pin_is_not_drawn_over_another_scaling_s_contours():
    lab = create_lesson_lab("scaling").pin_run().set(scaling="max")
    assert (len(find_lines(lab, "cost", "pins")), find_lines(lab, "contours", "pins")) == (1, [])


def test_a_slide_shows_the_settings_pins_and_verdict(tmp_path):
    lab = create_lesson_lab("descent").pin_run().set(alpha=0.0123, start=(2, -6), view="surface")
    lab.save(tmp_path / "slide.svg")
    slide = (tmp_path / "slide.svg").read_text("utf-8")
    for text in (repr(lab).splitlines()[0], lab.frame.pin_legend[0][1], lab.frame.caption.headline):
        assert text in slide
