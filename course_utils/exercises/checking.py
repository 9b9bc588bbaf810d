"""`check`: call a learner's function on an exercise's cases, and report the first failure."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import replace

import numpy as np

from ..text.language import translate
from .calls import Call, call_on_cases
from .diagnosis import diagnose_failure, diagnose_success
from .exercise import Exercise
from .messages import create_result
from .registry import EXERCISES
from .result import CheckResult
from .values import are_arrays_close, format_assignments

# While this is set, `check` appends each exercise name and result, however it was imported.
check_log: ContextVar[list[tuple[str, CheckResult]]] = ContextVar("check_log")


@np.errstate(all="ignore")
def check(name: str, function: object) -> CheckResult:
    """Test `function` against the solution of an exercise.

    Parameters
    ----------
    name : str
        A built-in exercise, or one added by `register_exercise`.
    function : callable
        The learner's answer. Nothing that it raises, returns or prints makes `check` raise.

    Returns
    -------
    CheckResult
    """
    if not (isinstance(name, str) and name in EXERCISES):
        names = ", ".join(map(repr, EXERCISES))
        raise ValueError(translate("check takes one of {names}, and then a function.", names=names))
    if not callable(function):
        return create_result("not_a_function")
    exercise = EXERCISES[name]
    calls = call_on_cases(function, exercise, [*exercise.cases, *exercise.extreme_cases])
    ordinary_calls = calls[: len(exercise.cases)]
    # Wrong values are diagnosed from all the ordinary cases, so a call that gave none comes first.
    call = min(calls, key=lambda c: (c.is_correct, c not in ordinary_calls, c.is_comparable))
    result = next(
        diagnose_success(calls, exercise)
        if call.is_correct
        else diagnose_failure(call, ordinary_calls, exercise)
    )
    example = _format_inputs_and_results(call, calls, exercise) if result.status == "failed" else []
    exception = result if call.error is None else CheckResult.from_exception(call.error)
    result = replace(
        result,
        notes=(*example, *exception.notes, *call.trace.output.format_notes()),
        line_number=exception.line_number,
        filename=exception.filename,
        uses_package=any(call.trace.uses_package for call in calls),
    )
    check_log.get([]).append((name, result))
    return result


def _format_inputs_and_results(call: Call, calls: Sequence[Call], exercise: Exercise) -> list[str]:
    names = exercise.result_names
    inputs = translate(
        "Given {values}", values=format_assignments(exercise.argument_names, call.case)
    )
    if call.error is not None or call.is_correct or call.changed_names:
        return [inputs]
    return [
        inputs,
        translate("Expected {values}", values=format_assignments(names, call.expected)),
        translate(
            "Yours gave {values}",
            values=format_assignments(names, call.actual) or call.returned_text,
        ),
        *(
            translate("Your {name} is right.", name=name)
            for k, name in enumerate(names)
            if call.actual
            and all(are_arrays_close([c.actual[k]], [c.expected[k]]) for c in calls if c.actual)
        ),
    ]
