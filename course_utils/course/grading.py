"""Deciding the marks of one submission."""

from collections.abc import Iterator
from itertools import product, takewhile
from pathlib import Path
from typing import NamedTuple

from ..exercises import EXERCISES, CheckResult
from ..text.language import translate
from .attempts import Attempt, find_attempts, get_answer_source
from .submissions import Submission
from .worker import Run, check_runs


class Mark(NamedTuple):
    """The outcome of one answer. `is_retry` means that it called solutions, not earlier answers."""

    result: CheckResult
    source: str
    is_retry: bool

    @property
    def points(self) -> int:
        return int(self.result.passed and not self.result.uses_package)

    @property
    def note(self) -> str:
        """Empty if the answer passed as written, or was not started."""
        if self.points and self.is_retry:
            return translate("It is correct once the earlier answers that it calls are corrected.")
        return "" if self.points or self.result.status == "not_started" else self.result.message


type Grade = tuple[Submission, dict[str, Mark]]


def grade_submission(submission: Submission, exercises_path: Path | None) -> Grade:
    """Return `submission` with the mark of its best attempt at each exercise that it contains."""
    marks: dict[str, Mark] = {}
    # This generator reads `marks` as it grows, so nothing is run for a point already earned.
    runs = (
        run
        for run in _generate_runs(submission.notebooks)
        if not all(name in marks and marks[name].points for name in run[0].names)
    )
    for (attempt, sources, references), results in check_runs(runs, exercises_path):
        for name, result in results:
            mark = Mark(result, get_answer_source(attempt, sources), bool(references))
            marks[name] = max(marks.get(name, mark), mark, key=_rank_mark)
    return submission, {name: marks[name] for name in EXERCISES if name in marks}


def _generate_runs(notebooks: list[list[str]]) -> Iterator[Run]:
    """Yield each attempt as Run All reaches it, and then as if it were run after the last cell.

    Then yield both again with solutions in place of the earlier answers, so that one mistake costs
    one point.
    """
    found = [(cells, find_attempts(cells)) for cells in notebooks]
    for is_retry, is_rerun, (cells, attempts) in product((False, True), (False, True), found):
        for attempt in attempts:
            index = attempt.cell_index
            references = _find_references(attempt, attempts) if is_retry else {}
            # With no references, or no later cell, a run would only repeat an earlier one.
            if (references or not is_retry) and (cells[index + 1 :] or not is_rerun):
                yield attempt, [*(cells if is_rerun else cells[:index]), cells[index]], references


def _find_references(attempt: Attempt, attempts: list[Attempt]) -> dict[str, str]:
    """Map the name of each function that answers an exercise before `attempt` to that exercise."""
    own_functions = {other.function_name for other in attempts if {*other.names} & {*attempt.names}}
    return {
        other.function_name: name
        for name in takewhile(attempt.names[-1].__ne__, EXERCISES)
        for other in attempts
        if name in other.names and other.function_name and other.function_name not in own_functions
    }


def _rank_mark(mark: Mark) -> tuple[int, ...]:
    """Prefer a pass as written. Of failures, prefer a retry, which has only its own mistakes."""
    return (1, not mark.is_retry) if mark.points else (0, bool(mark.note), mark.is_retry)
