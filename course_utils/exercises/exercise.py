"""The definition of an exercise, built-in or registered."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from .result import CheckResult

type Function = Callable[..., Any]
type Case = tuple[Any, ...]


@dataclass(frozen=True)
class Exercise:
    """A reference solution, the inputs to try, and the mistakes particular to it.

    Attributes
    ----------
    solution : callable
        Has the learner's signature, and returns a number, an array or a tuple of them.
    cases : sequence of tuple
        The arguments of each call. The first is small enough to compute by hand.
    result_names : sequence of str
        One name for each returned value.
    mistakes : sequence of (str, callable)
        A key of `MESSAGES`, or a literal message, and a function that makes that mistake.
    alternatives : sequence of callable
        Other correct solutions, whose results differ from those of `solution`.
    validator : callable, optional
        Replaces the comparison. Takes the results and the arguments, and returns a list of
        diagnoses, which is empty if the results are correct.
    error_classifier : callable, optional
        Takes an exception and the arguments, and returns a list of diagnoses.
    extreme_cases : sequence of tuple
        Arguments at which a naive formula overflows.
    overflow_diagnosis : str
        The key of `MESSAGES` for such an overflow.
    array_results, index_results : sequence of str
        The results that later code uses in array arithmetic, and as indices.
    lesson : int, optional
        The number of the lesson that sets the exercise. If `solution` calls that of an earlier
        exercise with the same `lesson`, that exercise's mistakes are recognised here too.
    """

    solution: Function
    cases: Sequence[Case]
    result_names: Sequence[str]
    mistakes: Sequence[tuple[str, Function]] = ()
    alternatives: Sequence[Function] = ()
    validator: Callable[..., list[CheckResult]] | None = None
    error_classifier: Callable[..., list[CheckResult]] = lambda *_: []
    extreme_cases: Sequence[Case] = ()
    overflow_diagnosis: str = "sigmoid_overflow"
    array_results: Sequence[str] = ()
    index_results: Sequence[str] = ()
    lesson: int | None = None

    @property
    def function_name(self) -> str:
        return self.solution.__name__

    @property
    def argument_names(self) -> list[str]:
        """The parameter of `solution` that takes each value of a case; `*args` may take several."""
        names = [*inspect.signature(self.solution).parameters] or ["args"]
        return [names[min(index, len(names) - 1)] for index in range(len(self.cases[0]))]


def copy_function(function: Any, namespace: dict[str, Any]) -> Function:
    """Return a copy of `function` whose globals are `namespace`."""
    return FunctionType(
        function.__code__,
        namespace,
        function.__name__,
        function.__defaults__,
        function.__closure__,
        function.__kwdefaults__,
    )


def replace_helper(function: Function, name: str, helper: Function) -> Function:
    """Return a copy of `function` that calls `helper` in place of its global `name`."""
    original = inspect.unwrap(function)
    return copy_function(original, original.__globals__ | {name: helper})
