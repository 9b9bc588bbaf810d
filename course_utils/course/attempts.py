"""Locating answers in a notebook's code cells. Patterns, unlike the parser, accept any text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..exercises import EXERCISES

# A `check` call with a literal exercise name and a function name, which are its two groups.
CHECK_CALL = (
    r"""check\(\s*(?:name *= *)?["']([^"'\n]+)["']\s*,\s*(?:function *= *)?(\w+)\s*,?\s*\)"""
)
DEFINITION = re.compile(r"(?m)^[ \t]*(?:def +(\w+)|(\w+) *=|from .* import (.*))")


class Attempt(NamedTuple):
    """The code cell at `cell_index`, as an answer to one of the exercises `names`.

    The answer is the global `function_name` at the end of the cell. If that is None, the answers
    are whatever the cell passes to `check`, at the time of each call.
    """

    names: list[str]
    function_name: str | None
    cell_index: int


def find_attempts(sources: list[str]) -> list[Attempt]:
    """Return the attempts in `sources`: those with a function name first, and the latest first."""
    pairs = _find_pairs("\n".join(sources))
    check_pattern = build_check_pattern(sources)
    attempts = []
    for index, source in enumerate(sources):
        checked_pairs = re.findall(CHECK_CALL, source)
        for function_name in sorted(_find_defined_names(source) | {f for _, f in checked_pairs}):
            names = [name for name in EXERCISES if (name, function_name) in pairs]
            # In merged lessons, a cell's own `check` call tells which `my_gradient` it defines.
            checked_names = [name for name in names if (name, function_name) in checked_pairs]
            attempts.append(Attempt(checked_names or names, function_name, index))
        # A plain `check` call at the end of the cell adds nothing to the attempts above.
        body = re.sub(rf"{CHECK_CALL}\s*\Z", "", source).replace('"', "'")
        if re.search(check_pattern, body):
            attempts.append(Attempt([n for n in EXERCISES if repr(n) in body], None, index))
    return sorted(
        (attempt for attempt in attempts if attempt.names),
        key=lambda attempt: (attempt.function_name is None, -attempt.cell_index),
    )


def build_check_pattern(sources: Sequence[str]) -> str:
    """Return a regular expression for `check` and each alias under which `sources` import it."""
    return "|".join([r"\bcheck\b", *re.findall(r"\bcheck as (\w+)", "\n".join(sources))])


def get_answer_source(attempt: Attempt, cells: list[str]) -> str:
    """Return the answer's code from `cells`, which end in the cell of `attempt`."""
    if attempt.function_name:
        return next((c for c in cells[::-1] if attempt.function_name in _find_defined_names(c)), "")
    identifiers = set(re.findall(r"\w+", cells[-1]))
    definitions = [c for c in cells[:-1] if identifiers & set(re.findall(r"def +(\w+)", c))]
    return "\n\n".join([*definitions, cells[-1]])


def _find_defined_names(source: str) -> set[str]:
    """Return the names that `source` defines, assigns or imports, even if it has a syntax error."""
    return set(re.findall(r"\w+", " ".join(map("".join, DEFINITION.findall(source)))))


def _find_pairs(text: str) -> set[tuple[str, str]]:
    """Return each (exercise name, function name) that a `check` call or an outline pairs.

    Lessons share names such as `my_gradient`, so outlines count only for the lessons that the
    `check` calls and the unshared names identify, if they identify any.
    """
    pairs = {pair for pair in re.findall(CHECK_CALL, text) if pair[0] in EXERCISES}
    function_names = [exercise.function_name for exercise in EXERCISES.values()]
    unshared_names = {name for name in _find_defined_names(text) if function_names.count(name) == 1}
    lessons = {
        exercise.lesson
        for name, exercise in EXERCISES.items()
        if exercise.lesson and (name in dict(pairs) or exercise.function_name in unshared_names)
    }
    return pairs | {
        (name, exercise.function_name)
        for name, exercise in EXERCISES.items()
        if not lessons or exercise.lesson in {None, *lessons}
    }
