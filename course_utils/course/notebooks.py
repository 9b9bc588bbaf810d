"""Reading and editing lesson notebooks as plain JSON. No other module reads cell tags."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..resources import get_bundled_directory
from .attempts import CHECK_CALL, find_attempts, get_answer_source

type Cell = dict[str, Any]
type Notebook = dict[str, Any]

CHECK_LINE = re.compile(rf"^{CHECK_CALL}.*\n?", re.MULTILINE)
# The import makes the test independent of whatever the learner has bound to `check`.
NBGRADER_TEST = """\
from course_utils.exercises import check

result = check("{name}", {function_name})
assert result.passed and not result.uses_package, result"""


class ExerciseCell(NamedTuple):
    name: str
    function_name: str
    outline: str


def list_lessons(language: str = "en") -> list[Path]:
    """Return the paths of the shipped notebooks in `language`, in lesson order."""
    pattern = "*.ipynb" if language == "en" else f"{language}/*.ipynb"
    return sorted(get_bundled_directory("notebooks").glob(pattern))


def get_source(cell: Cell) -> str:
    """Return the text of `cell`, which nbformat stores as a string or as a list of lines."""
    return "".join(cell["source"])


def get_code_sources(notebook: Notebook) -> list[str]:
    return [get_source(cell) for cell in notebook["cells"] if cell["cell_type"] == "code"]


def has_tag(
    cell: Cell, tag: Literal["exercise", "solution", "jupyter", "run", "notebook-only"]
) -> bool:
    return tag in cell["metadata"].get("tags", ())


def parse_exercise_cell(cell: Cell) -> ExerciseCell | None:
    """Split a cell tagged "exercise" into its `check` line's arguments and the remaining code."""
    call = has_tag(cell, "exercise") and CHECK_LINE.search(get_source(cell))
    return ExerciseCell(call[1], call[2], _remove_check_lines(get_source(cell))) if call else None


def remove_solutions(notebook: Notebook) -> Notebook:
    """Return a copy of `notebook` without the cells tagged "solution"."""
    return notebook | {
        "cells": [cell for cell in notebook["cells"] if not has_tag(cell, "solution")]
    }


def insert_answers(notebook: Notebook, answers: Mapping[str, str]) -> Notebook:
    """Return a copy of `notebook` with `answers`, by exercise name, in its exercise cells.

    Each answer is followed by its `check` line. The cells that mention a `my_` function lose their
    saved output, which was for the outlines.
    """
    cells = [dict(cell) for cell in notebook["cells"]]
    for cell in cells:
        if (exercise := parse_exercise_cell(cell)) and exercise.name in answers:
            check_line = f'check("{exercise.name}", {exercise.function_name})'
            cell["source"] = f"{answers[exercise.name].rstrip()}\n\n\n{check_line}"
        if "outputs" in cell and re.search(r"\bmy_", get_source(cell)):
            cell.update(outputs=[], execution_count=None)
    return notebook | {"cells": cells}


def add_nbgrader_tests(notebook: Notebook) -> Notebook:
    """Return a copy of `notebook` with a one-point nbgrader test after each exercise cell."""
    return notebook | {
        "cells": [new for cell in notebook["cells"] for new in _convert_to_nbgrader(cell)]
    }


def find_answers(notebook: Notebook) -> dict[str, str]:
    """Map each exercise's name to the last cell that defines its answer, without `check` lines."""
    sources = get_code_sources(notebook)
    return {
        name: _remove_check_lines(source)
        for attempt in reversed(find_attempts(sources))
        if attempt.function_name
        and (source := get_answer_source(attempt, sources[: attempt.cell_index + 1]))
        for name in attempt.names
    }


def _convert_to_nbgrader(cell: Cell) -> list[Cell]:
    """Return an exercise cell as an answer and its test, and any other cell unchanged."""
    if not (exercise := parse_exercise_cell(cell)):
        return [cell]
    answer = get_source(cell).replace(
        "\n    ...\n", "\n    ### BEGIN SOLUTION\n    ...\n    ### END SOLUTION\n"
    )
    return [
        _build_nbgrader_cell(f"answer_{exercise.name}", answer, solution=True),
        _build_nbgrader_cell(
            f"test_{exercise.name}",
            NBGRADER_TEST.format(**exercise._asdict()),
            grade=True,
            locked=True,
            points=1,
        ),
    ]


def _build_nbgrader_cell(cell_id: str, source: str, **fields: int) -> Cell:
    defaults = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    return {
        "cell_type": "code",
        "execution_count": None,
        "id": cell_id,
        "metadata": {"nbgrader": {**defaults, **fields, "grade_id": cell_id}},
        "outputs": [],
        "source": source,
    }


def _remove_check_lines(source: str) -> str:
    return CHECK_LINE.sub("", source).strip("\n")
