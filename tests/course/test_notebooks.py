"""Reading and editing notebooks, and locating answers by content."""

import json
import re
from copy import deepcopy

import nbformat
import pytest
from support import ROOT

from course_utils.course import notebooks
from course_utils.exercises import EXERCISES

CURRENT_LESSONS = [*notebooks.list_lessons(), *notebooks.list_lessons("zh")]
RELEASED_LESSONS = sorted((ROOT / "tests" / "released").glob("*/*.ipynb"))


def read_notebook(path):
    return json.loads(path.read_bytes())


def list_exercises(notebook):
    return list(filter(None, map(notebooks.parse_exercise_cell, notebook["cells"])))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_lessons_hold_each_exercise_once(language):
    found = [
        (exercise.name, exercise.function_name, number)
        for number, path in enumerate(notebooks.list_lessons(language), 1)
        for exercise in list_exercises(read_notebook(path))
    ]
    expected = [(name, item.function_name, item.lesson) for name, item in EXERCISES.items()]
    assert sorted(found) == sorted(expected)


@pytest.mark.parametrize("path", CURRENT_LESSONS, ids=lambda path: path.stem)
def test_inserted_answers_are_found_again(path):
    lesson = read_notebook(path)
    original = deepcopy(lesson)
    answers = {
        exercise.name: f"HALF = 0.5  # 一半\n\ndef {exercise.function_name}():\n    return HALF"
        for exercise in list_exercises(lesson)
    }
    notebook = notebooks.insert_answers(lesson, answers)
    nbformat.validate(notebook)
    assert lesson == original
    assert notebooks.find_answers(notebook) == answers
    assert {exercise.name: exercise.outline for exercise in list_exercises(notebook)} == answers
    outputs = [
        cell["outputs"]
        for cell in notebook["cells"]
        if cell["cell_type"] == "code" and "my_gradient" in notebooks.get_source(cell)
    ]
    assert outputs
    assert not any(outputs)
    assert any(cell.get("outputs") for cell in notebook["cells"])


@pytest.mark.parametrize("path", CURRENT_LESSONS + RELEASED_LESSONS, ids=str)
def test_each_lesson_has_only_its_own_answers(path):
    notebook = read_notebook(path)
    sources = notebooks.get_code_sources(notebook)
    expected = set(re.findall(r'(?m)^check\("(\w+)"', "\n".join(sources)))
    assert set(notebooks.find_answers(notebook)) == expected


def test_merged_lessons_keep_their_own_answers():
    lessons = [read_notebook(path) for path in notebooks.list_lessons()]
    merged = {"cells": [cell for lesson in lessons for cell in lesson["cells"]]}
    expected = {exercise.name: exercise.outline for exercise in list_exercises(merged)}
    assert notebooks.find_answers(merged) == expected


def test_the_last_definition_is_the_answer_even_with_a_syntax_error(encode_notebook):
    sources = 'def my_cost(): ...\ncheck("cost", my_cost)', "def my_cost(", 'check("cost", my_cost)'
    assert notebooks.find_answers(json.loads(encode_notebook(*sources))) == {"cost": sources[1]}


def test_a_renamed_function_is_found_by_its_check_line(encode_notebook):
    notebook = json.loads(encode_notebook("def 代价(): ...\ncheck( 'cost' , 代价 )  # done"))
    assert notebooks.find_answers(notebook) == {"cost": "def 代价(): ..."}


def test_a_solution_in_markdown_is_not_an_answer():
    cell = {"cell_type": "markdown", "source": "```python\ndef my_step(): ...\n```"}
    assert notebooks.find_answers({"cells": [cell]}) == {}
