"""A state survives a link, and a link is validated like typed input."""

import json

import numpy as np
import pytest
from lab_support import Client, assert_frame_is_drawn, list_sliders

from course_utils import labs
from harness.lesson_data import create_lesson_lab


@pytest.mark.parametrize("name", labs.__all__)
def test_any_state_survives_a_link(name):
    client, random = Client(create_lesson_lab(name)), np.random.RandomState(0)
    X, y = client.lab.get_data()
    for _ in range(3):
        control = random.choice(list_sliders(client.lab))
        client.send_request("slide", name=control.name, index=random.randint(len(control.options)))
        client.lab.pin_run().add_point(X[1] / 3, y[1]).remove_point(0)
    for button in client.buttons.keys() & {
        "seed",
        "new_class",
        "view",
        "show_optimum",
    }:
        client.press_button(button)
    if "start" in client.lab.controls:
        client.lab.set(start=(1 / 3, -2e-7), rotation=(12, 34))
    other = Client(create_lesson_lab(name))
    assert not other.send_request("restore", query=client.responses[-1]["query"])["is_refused"]
    assert other.lab.state == client.lab.state


def test_a_link_may_list_an_added_point_as_removed():
    client = Client(labs.descent([1, 2, 3], [1, 2, 4]))
    client.send_request("restore", query={"points": "[[3,[5,6]],[4,null],[5,[7,8]],[6,[9,0]]]"})
    assert client.lab.get_data()[1].tolist() == [1, 2, 4, 6, 8, 0]


def test_a_link_of_release_2_opens():
    client = Client(create_lesson_lab("descent"))
    client.send_request("restore", query={"alpha": "0.024", "iterations": "1,200", "unknown": "x"})
    assert client.responses[-1]["query"] == {"alpha": "0.024", "iterations": "1,200"}


@pytest.mark.parametrize(
    "query",
    [
        {"iterations": "1e6"},
        {"degree": "40"},
        {"rows": "1"},
        {"seed": "[1]"},
        {"new_class": "2"},
        {"points": "{"},
        {"points": "3"},
        {"points": "[[1]]"},
        {"points": '{"a": 1}'},
        {"points": "[" * 10**5},
        {"points": "[[1e9, null]]"},
        {"points": "[[-1, null]]"},
        {"points": "[[0, [1, 2]]]"},
        {"points": "[[0, [1, NaN, 1]]]"},
        {"points": '[[0, "abc"]]'},
        {"points": json.dumps([[index, None] for index in range(101)])},
        {"pins": "[3]"},
        {"pins": '[{"alpha": 3}]'},
        {"pins": '[{"iterations": "1e6"}]'},
        {"pins": json.dumps([{"lam": str(lam)} for lam in range(5)])},
    ],
    ids=lambda query: str(query)[:40],
)
def test_an_invalid_link_is_refused_whole(query):
    client = Client(create_lesson_lab("overfitting").set(iterations=5))
    response = client.send_request("restore", query=query | {"alpha": "0.1"})
    assert (response["is_refused"], response["query"]) == (True, {})
    assert_frame_is_drawn(client.lab)
