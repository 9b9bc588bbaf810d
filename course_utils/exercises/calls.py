"""One call of a learner's function, which may raise, loop, print or return anything."""

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from typing import Any

from ..arrays import Array
from .execution import call_answer, limit_execution
from .exercise import Case, Exercise, Function
from .values import are_arrays_close, convert_results, format_value, take_snapshot


class Call:
    """Calls `function` on a copy of `case`, and records it. Only `KeyboardInterrupt` propagates.

    Attributes
    ----------
    trace : ExecutionTrace
    error : BaseException or None
    returned : object
        The return value, and `returned_text` its abbreviated `repr`.
    actual, expected : list of ndarray
        One array for each result. `actual` is empty unless the function returned such results.
    changed_names : list of str
        The arguments that the function modified in place.
    is_comparable, is_correct : bool
        Whether there are results and the arguments are unchanged; and whether they are right too.
    """

    error: BaseException | None = None
    returned: Any = None
    returned_text = "None"

    def __init__(self, function: Function, exercise: Exercise, case: Case) -> None:
        count, arguments = len(exercise.result_names), deepcopy(case)
        self.function, self.case, snapshots = function, case, [*map(take_snapshot, arguments)]
        self.actual: list[Array] = []
        with limit_execution():  # a registered solution may print
            accepted = [
                convert_results(solution(*deepcopy(case)), count)
                for solution in (exercise.solution, *exercise.alternatives)
            ]
        try:
            with suppress(NotImplementedError), limit_execution() as self.trace:
                self.returned = call_answer(function, *arguments)
                self.returned_text = format_value(self.returned)
                with suppress(TypeError, ValueError, OverflowError):
                    self.actual = convert_results(self.returned, count)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.error = error
        self.changed_names = [
            name
            for name, argument, snapshot in zip(
                exercise.argument_names, arguments, snapshots, strict=True
            )
            if take_snapshot(argument) != snapshot
        ]
        self.expected = max(accepted, key=lambda results: are_arrays_close(self.actual, results))
        self.is_comparable = bool(self.actual) and not self.changed_names
        self.is_correct = self.is_comparable and (
            not exercise.validator(self.actual, *case)
            if exercise.validator
            else are_arrays_close(self.actual, self.expected)
        )


def call_on_cases(function: Function, exercise: Exercise, cases: Iterable[Case]) -> list[Call]:
    """Call `function` on each case, up to the first call that gives no comparable results."""
    calls: list[Call] = []
    for case in cases:
        calls.append(Call(function, exercise, case))
        if not calls[-1].is_comparable:
            break
    return calls
