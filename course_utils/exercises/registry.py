"""The exercises that `check` knows: the built-in ones, and those that an instructor adds."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from functools import wraps

import numpy as np

from ..arrays import Array
from ..text.language import translate
from ..text.user_code import format_exception
from .calls import Call
from .catalogue import BUILT_IN_EXERCISES
from .execution import ExecutionLimitError, limit_execution
from .exercise import Case, Exercise, Function, copy_function
from .values import are_arrays_close, convert_results

EXERCISES = dict(BUILT_IN_EXERCISES)


@np.errstate(all="ignore")
def register_exercise(
    name: str,
    solution: Function,
    cases: Iterable[Case],
    mistakes: Mapping[str, Function] | None = None,
) -> None:
    """Add an exercise for `check` and for marking, or replace one that was added before.

    Parameters
    ----------
    name : str
        The first argument of `check`. It cannot be the name of a built-in exercise.
    solution : callable
        A deterministic function with the name and the parameters that learners use. It returns a
        number, an array, or a tuple of them.
    cases : iterable of tuple
        The arguments of each call. Make the first small, since a failure shows it, and vary the
        number of rows, so that a factor of m differs from a constant.
    mistakes : mapping, optional
        Maps a message to a function that makes the mistake which it describes. The general
        diagnoses, such as a wrong sign or a missing 1/m, need no entry.

    Raises
    ------
    ValueError
        If the definition is invalid. The registered exercises are then unchanged.
    """
    cases = deepcopy(list(cases)) if isinstance(cases, Iterable) else []
    mistakes = {} if mistakes is None else mistakes
    _require_all(
        {
            translate(
                "name must be a non-empty string that no built-in exercise has, not {name!r}.",
                name=name,
            ): isinstance(name, str) and name.strip() and name not in BUILT_IN_EXERCISES,
            translate("solution must be a function, not {value!r:.80}.", value=solution): (
                callable(solution)
            ),
            translate(
                "cases must be a non-empty list of argument tuples of one length, "
                "such as [(x1, y1), (x2, y2)], or [(x1,), (x2,)] for one argument."
            ): all(isinstance(case, tuple) for case in cases) and len({*map(len, cases)}) == 1,
            translate("mistakes must map each message to a function that makes that mistake."): (
                isinstance(mistakes, Mapping)
                and all(
                    isinstance(key, str) and key and callable(mistakes[key]) for key in mistakes
                )
            ),
        }
    )
    reference = _copy_globals(solution)
    expected, count = _evaluate_cases("solution", reference, cases)
    exercise = Exercise(
        # The wrapper is package code, so an answer that calls it sets `uses_package`.
        wraps(reference)(lambda *arguments, **keywords: reference(*arguments, **keywords)),
        cases,
        result_names=[f"result[{k}]" for k in range(count)] if count > 1 else ["result"],
        mistakes=[(message, _copy_globals(function)) for message, function in mistakes.items()],
    )
    _require_all(
        {
            translate("solution must return finite values, not nan or inf, in every case."): all(
                np.isfinite(array).all() for array in expected
            ),
            translate(
                "solution must give the same results when it is called again, "
                "and must not modify its arguments."
            ): all(Call(reference, exercise, case).is_correct for case in cases),
            translate("Every result of solution is within 1e-9 of 0, so 0 would pass."): (
                not are_arrays_close([0 * array for array in expected], expected)
            ),
        }
        | {
            translate(
                "mistakes[{message!r}] gives the results of solution in every case. "
                "Add a case in which they differ.",
                message=message,
            ): not are_arrays_close(
                _evaluate_cases(f"mistakes[{message!r}]", function, cases, count)[0], expected
            )
            for message, function in exercise.mistakes
        }
    )
    EXERCISES[name] = exercise


def _copy_globals(function: Function) -> Function:
    """Return `function` with a copy of its globals, which a later notebook cell cannot rebind."""
    if not inspect.isfunction(function):
        return function
    namespace = dict(function.__globals__)
    namespace |= {
        name: copy_function(value, namespace)
        for name, value in namespace.items()
        if inspect.isfunction(value) and value.__globals__ is function.__globals__
    }
    return copy_function(function, namespace)


def _require_all(requirements: Mapping[str, object]) -> None:
    """Raise ValueError with the first message whose condition is false."""
    if messages := [message for message, is_met in requirements.items() if not is_met]:
        raise ValueError(messages[0])


def _evaluate_cases(
    label: str, function: Function, cases: Sequence[Case], count: int = 0
) -> tuple[list[Array], int]:
    """Return the results of all cases in one list, and their `count` in each case."""
    results = []
    for index, case in enumerate(cases):
        try:
            with limit_execution():
                returned = function(*deepcopy(case))
                count = count or (len(returned) if isinstance(returned, tuple) else 1)
                results += convert_results(returned, count)
        except (Exception, ExecutionLimitError) as error:
            message = translate(
                "{function} fails on cases[{index}]: {error}",
                function=label,
                index=index,
                error=format_exception(error),
            )
            raise ValueError(message) from error
    return results, count
