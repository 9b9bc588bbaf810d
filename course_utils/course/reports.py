"""The outputs of marking: `grades.csv`, the feedback pages and the class summary."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, PackageLoader

from ..exercises import EXERCISES
from ..text.language import get_language, join_sentences, translate
from .grading import Grade, Mark
from .submissions import Submission


def write_grades(grades: list[Grade], path: Path) -> None:
    """Write one row for each submission. The byte order mark makes Excel decode UTF-8."""
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        header: list[str | int] = ["submission", *EXERCISES, "total", "notes"]
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(
            map(_escape_formula, row) for row in [header, *map(_build_row, grades)]
        )


def write_feedback(grades: list[Grade], directory: Path) -> None:
    """Replace the pages in `directory`. Their numbers keep similar names from colliding."""
    environment = Environment(loader=PackageLoader(__name__, "."), autoescape=True)
    for stale_page in directory.glob("[0-9][0-9][0-9]*-*.html"):
        stale_page.unlink()
    for number, (submission, marks) in enumerate(grades, 1):
        page = environment.get_template("feedback.html").render(
            language=get_language(),
            name=submission.name,
            total=translate("Total: {points}", points=sum(mark.points for mark in marks.values())),
            notes=_list_file_notes(submission, marks),
            marks=marks,
            missing_label=translate("No answer was found for these exercises:"),
            missing_names=[name for name in _list_assigned(grades) if name not in marks],
        )
        stem = re.sub(r"[^\w-]+", "_", submission.name)[:60]
        (directory / f"{number:03}-{stem}.html").write_text(page, "utf-8", "replace")


def iter_summary_lines(grades: list[Grade]) -> Iterator[str]:
    """Yield the class's points for each exercise that was set, and its three commonest mistakes."""
    for name in _list_assigned(grades):
        found = [marks[name] for _, marks in grades if name in marks]
        points = sum(mark.points for mark in found)
        mistakes = Counter(mark.note for mark in found if mark.note and not mark.points)
        yield translate(
            "{name}: {points} correct, {wrong} wrong, {blank} with no answer",
            name=name,
            points=points,
            wrong=mistakes.total(),
            blank=len(grades) - points - mistakes.total(),
        )
        # A message can quote the learner's text, which could hold terminal control codes.
        yield from (
            f"{count:5} × {''.join(filter(str.isprintable, note))}"
            for note, count in mistakes.most_common(3)
        )


def _list_assigned(grades: list[Grade]) -> list[str]:
    """Return the exercises that occur in any submission, since a class may have only one lesson."""
    return [name for name in EXERCISES if any(name in marks for _, marks in grades)]


def _build_row(grade: Grade) -> list[str | int]:
    submission, marks = grade
    points = [marks[name].points if name in marks else 0 for name in EXERCISES]
    notes = (f"[{name}] {mark.note}" for name, mark in marks.items() if mark.note)
    return [
        submission.name,
        *points,
        sum(points),
        join_sentences(*_list_file_notes(submission, marks), *notes),
    ]


def _list_file_notes(submission: Submission, marks: dict[str, Mark]) -> list[str]:
    return submission.notes or (
        [] if marks else [translate("No notebook with an exercise was found.")]
    )


def _escape_formula(value: str | int) -> str | int:
    """Prefix an apostrophe to text that a spreadsheet would evaluate."""
    return f"'{value}" if re.match(r"\s*[-+=@]", str(value)) else value
