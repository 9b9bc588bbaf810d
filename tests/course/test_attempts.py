"""Locating the cells that answer each exercise."""

import json
import re

import pytest
from support import ROOT

from course_utils.course.attempts import Attempt, find_attempts, get_answer_source
from course_utils.course.notebooks import get_code_sources, list_lessons

LESSONS = [*list_lessons(), *list_lessons("zh"), *sorted(ROOT.glob("tests/released/*/*.ipynb"))]


@pytest.mark.parametrize("path", LESSONS, ids=str)
def test_lessons_that_share_function_names_are_told_apart_without_check_lines(path):
    sources = get_code_sources(json.loads(path.read_bytes()))
    expected = set(re.findall(r'(?m)^check\("(\w+)"', "\n".join(sources)))
    sources = [source.replace("check(", "(") for source in sources]
    assert {name for attempt in find_attempts(sources) for name in attempt.names} == expected


def test_only_a_check_that_does_not_end_its_cell_is_replayed():
    cell = 'def my_step(): ...\ncheck("step", my_step)\n'
    assert find_attempts([cell, f"{cell}del my_step", 'print("step")']) == [
        Attempt(["step"], "my_step", 1),
        Attempt(["step"], "my_step", 0),
        Attempt(["step"], None, 1),
    ]


def test_the_source_of_a_replay_includes_the_functions_that_it_names():
    cells = ["def used(): ...", "def unused(): ...", 'check("cost", lambda *a: used(*a))']
    (attempt,) = find_attempts(cells)
    assert get_answer_source(attempt, cells).split("\n\n") == [cells[0], cells[2]]
