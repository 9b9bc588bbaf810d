"""Diagnosis of failed calls. A mistake is named only if it explains every wrong result.

Each generator yields the most specific diagnosis first, and assumes that only the first is used.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import chain
from numbers import Number

import numpy as np

from .calls import Call, call_on_cases
from .execution import ExecutionLimitError, find_global_names, limit_execution
from .exercise import Exercise, Function
from .messages import create_result, select_results
from .result import CheckResult
from .values import are_arrays_close, convert_results
from .variants import generate_variants

# A global with one of these names is a lesson's data, never a constant that an answer may use.
SYMBOLS = {"X", "x", "y", "z", "w", "b", "m", "n", "dw", "db", "alpha", "lam", "error"}
# The remedies for exceptions that a value of the wrong shape causes.
SHAPE_REMEDIES = {
    *("product_shapes", "shape_mismatch", "dimension_count", "index_range"),
    *("scalar_matmul", "scalar_as_array", "array_as_scalar", "sequence_arithmetic"),
}


def diagnose_success(calls: Sequence[Call], exercise: Exercise) -> Iterator[CheckResult]:
    """Refuse right values of a type that would break the code that uses them."""
    call, names = calls[0], exercise.result_names
    values = call.returned if len(names) > 1 else [call.returned]
    yield from chain.from_iterable(
        select_results(
            {
                "integer_required": name in exercise.index_results and array.dtype.kind == "f",
                # NumPy takes a list of indices as it takes an array, but not a tuple.
                "array_required": (name in exercise.index_results and isinstance(value, tuple))
                or (name in exercise.array_results and isinstance(value, list | tuple)),
            },
            name=name,
        )
        for name, array, value in zip(names, call.actual, values, strict=True)
    )
    uses_package = any(call.trace.uses_package for call in calls)
    yield create_result("uses_package" if uses_package else "correct", count=len(calls))


def diagnose_failure(
    call: Call, calls: Sequence[Call], exercise: Exercise
) -> Iterator[CheckResult]:
    """Yield the diagnoses of the incorrect `call`.

    `calls` are the calls on the exercise's ordinary cases. If they are all correct, `call` is on
    an extreme case.
    """
    names, error = exercise.result_names, call.error
    if all(other.is_correct for other in calls):
        # Where NumPy returns inf, the math module raises one of these.
        overflows = isinstance(error, ArithmeticError | ValueError) or not all(
            np.isfinite(array).all() for array in call.actual
        )
        yield from select_results({exercise.overflow_diagnosis: overflows, "clipped": call.actual})
    if error is not None:
        remedy = CheckResult.from_exception(error)
        if remedy.diagnosis in SHAPE_REMEDIES:
            yield from _find_global_variable([call], exercise, symbols_only=False)
            yield from exercise.error_classifier(error, *call.case)
        yield remedy
    has_no_result = call.returned is None or call.returned is ...
    yield from select_results(
        {
            "not_started": has_no_result and call is calls[0],
            "no_result": has_no_result,
            "changed_argument": call.changed_names,
            "none_in_result": not call.actual and "None" in call.returned_text,
            "result_count" if len(names) > 1 else "result_type": not call.actual,
        },
        name=", ".join(call.changed_names),
        names=", ".join(names),
        count=len(names),
    )
    yield from _find_global_variable(calls, exercise, symbols_only=True)
    yield from exercise.validator(call.actual, *call.case) if exercise.validator else ()
    yield from _diagnose_values(calls, exercise)


def _diagnose_values(calls: Sequence[Call], exercise: Exercise) -> Iterator[CheckResult]:
    names = exercise.result_names
    # One series for each result, with one array for each call.
    actual = list(zip(*(call.actual for call in calls), strict=True))
    expected = list(zip(*(call.expected for call in calls), strict=True))
    wrong = [k for k in range(len(names)) if not are_arrays_close(actual[k], expected[k])]
    is_permutation = all(any(are_arrays_close(one, other) for one in actual) for other in expected)
    yield from select_results({"wrong_order": is_permutation}, names=", ".join(names))
    yield from _find_variant(calls, wrong, exercise)
    yield from _find_global_variable(calls, exercise, symbols_only=False)
    yield from chain.from_iterable(
        select_results(
            {
                "scalar_required": not other.ndim,
                "scalar_returned": not one.ndim,
                "array_shape": True,
            },
            name=names[k],
            shape=one.shape,
            expected=other.shape,
        )
        for k in wrong
        for one, other in zip(actual[k], expected[k], strict=True)
        if one.shape != other.shape
    )
    actual_arrays, expected_arrays = (
        [array for k in wrong for array in series[k]] for series in (actual, expected)
    )
    a, e = np.concatenate(actual_arrays, axis=None), np.concatenate(expected_arrays, axis=None)
    factor = a @ e / (e @ e)
    yield from select_results(
        {
            "not_finite": not np.isfinite(a).all(),
            # One value is a multiple of any other, so a factor needs two to confirm it.
            "factor": np.count_nonzero(np.unique(e.round(9))) > 1
            and are_arrays_close([a], [factor * e]),
            "constant_result": np.ptp(a) < 1e-9 < np.ptp(e),
            "truncated": (a % 1 == 0).all() and (abs(a - e) < 1).all() and abs(e).max() > 1,
            "inexact": are_arrays_close([a], [e], tolerance=0.01),
            "other_scaler": all(
                one.ndim == 2
                and len(one) > 2
                and are_arrays_close(
                    [(one - one.mean(0)) / one.std(0)], [(other - other.mean(0)) / other.std(0)]
                )
                for one, other in zip(actual_arrays, expected_arrays, strict=True)
            ),
        },
        factor=f"{factor:.4g}".replace("-", "−"),
        names=", ".join(names[k] for k in wrong),
    )
    # The last arguments, such as lam and b, occur in the fewest terms.
    for index in reversed(range(len(calls[0].case))):
        yield from _diagnose_argument(calls, exercise, index)
    yield create_result("unexplained")


def _find_variant(calls: Sequence[Call], wrong: list[int], exercise: Exercise) -> list[CheckResult]:
    """Return the diagnosis of the first variant that gives the results `wrong` in every call."""
    # Many mistakes give nan throughout, so it takes a finite value to identify one.
    is_identifiable = any(np.isfinite(call.actual[k]).any() for call in calls for k in wrong)
    with suppress(ExecutionLimitError), limit_execution():
        for diagnosis, variant in generate_variants(exercise):
            with suppress(Exception):
                if is_identifiable and all(_matches_call(variant, call, wrong) for call in calls):
                    return [diagnosis]
    return []


def _matches_call(variant: Function, call: Call, wrong: list[int]) -> bool:
    results = convert_results(variant(*deepcopy(call.case)), len(call.actual))
    return all(are_arrays_close([call.actual[k]], [results[k]]) for k in wrong)


def _diagnose_argument(calls: Sequence[Call], exercise: Exercise, i: int) -> Iterator[CheckResult]:
    """Locate a mistake by calling the answer again, with argument `i` at 0 and then doubled."""
    name = exercise.argument_names[i]
    with suppress(Exception, ExecutionLimitError):  # the solution may reject the new value
        cases = [(*c.case[:i], k * c.case[i], *c.case[i + 1 :]) for k in (0, 2) for c in calls]
        # If a call fails, nothing more is tried, and the strict zip raises.
        probes = call_on_cases(calls[0].function, exercise, cases)
        zeroed, pairs = probes[: len(calls)], list(zip([*calls, *calls], probes, strict=True))
        yield from select_results(
            {
                "unused_argument": all(are_arrays_close(a.actual, b.actual) for a, b in pairs)
                and not all(are_arrays_close(a.expected, b.expected) for a, b in pairs),
                "wrong_start": name == "iterations"
                and all(call.actual and not call.is_correct for call in zeroed),
                # A result of 0 or nan would be right by coincidence.
                "wrong_term": all(call.is_correct for call in zeroed)
                and all(abs(array).sum() > 0 for array in zeroed[0].expected),
            },
            name=name,
        )


def _find_global_variable(
    calls: Sequence[Call], exercise: Exercise, symbols_only: bool
) -> Iterator[CheckResult]:
    """Name a global that the answer reads: a symbol, or also any array that is no CONSTANT."""
    symbols = {*SYMBOLS, *exercise.argument_names, *exercise.result_names}
    variables = {
        name: scope.get(name)
        for call in calls
        for code, scope in call.trace.namespaces.items()
        for name in find_global_names(code)
    }
    for name, value in variables.items():
        is_array = hasattr(type(value), "__array__")
        is_symbol = name in symbols and (is_array or isinstance(value, Number | list))
        if is_symbol or (is_array and not symbols_only and not name.isupper()):
            yield create_result("global_variable", name=name)
