"""Wrong variants of a solution, which give every exercise the same general diagnoses.

Most variants are a weighted sum of the solution's results at altered arguments. For example,
f(λ) + f(0) doubles the loss and keeps the penalty. m is the length of the first array argument,
and n is its number of columns.
"""

import inspect
import operator
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations, product, takewhile
from typing import Any

import numpy as np

from .catalogue import HELPER_EXERCISES
from .exercise import Case, Exercise, Function, replace_helper
from .messages import create_result
from .registry import EXERCISES
from .result import CheckResult
from .values import get_shape

MAX_ROW_COUNT = 1000  # a variant that costs m² stops here, and so matches no larger case
# Each factor's label, its value for (m, n), and its diagnosis when it multiplies a result.
FACTORS: list[tuple[str, Function, str]] = [
    ("0", lambda m, n: 0, "zero_result"),
    ("−1", lambda m, n: -1, "negated_result"),
    ("2", lambda m, n: 2, "factor"),
    ("½", lambda m, n: 0.5, "factor"),
    ("−2", lambda m, n: -2, "factor"),
    ("100", lambda m, n: 100, "percent"),
    ("m", lambda m, n: m, "missing_mean"),
    ("2m", lambda m, n: 2 * m, "row_factor"),
    ("m/2", lambda m, n: m / 2, "row_factor"),
    ("−m", lambda m, n: -m, "row_factor"),
    ("1/m", lambda m, n: 1 / m, "repeated_mean"),
    ("1/(2m)", lambda m, n: 0.5 / m, "row_factor"),
    ("m²", lambda m, n: m * m, "multiplied_by_rows"),
    ("m/(m − 1)", lambda m, n: m / (m - 1), "row_factor"),
    ("m/n", lambda m, n: m / n, "divided_by_columns"),
    ("1/n", lambda m, n: 1 / n, "column_factor"),
    ("n", lambda m, n: n, "column_factor"),
]
# Each takes the arguments a, an index i, and then a factor c or a second index j. It returns the
# terms of the sum, as (weight, {index: altered argument}).
ARGUMENT_TERMS: dict[str, Function] = {
    "missing_term": lambda a, i: [(1, {i: 0 * a[i]})],
    "missing_factor": lambda a, i: [(1, {i: 0 * a[i] + 1})],
    "negated_term": lambda a, i: [(1, {i: -a[i]})],
    "one_too_small": lambda a, i: [(1, {i: operator.index(a[i]) - 1})],
    "one_too_large": lambda a, i: [(1, {i: operator.index(a[i]) + 1})],
    "complement": lambda a, i: [(1, {i: 1 - a[i]})],
    "broadcast": lambda a, i: [(1, {i: a[i][:MAX_ROW_COUNT, None]})],
}
FACTOR_TERMS: dict[str, Function] = {
    "term_factor": lambda a, i, c: [(1, {i: c(*_get_size(a)) * a[i]})],
    "rest_factor": lambda a, i, c: [(1, {}), (c(*_get_size(a)) - 1, {i: 0})],
}
PAIR_TERMS: dict[str, Function] = {
    "wrong_argument": lambda a, i, j: [(1, {i: a[j]})],
    "swapped_arguments": lambda a, i, j: [(1, {i: a[j], j: a[i]})],
    "first_element_omitted": lambda a, i, j: [
        (1, {j: 0}),
        (1, {i: np.r_[0, a[i][1:]]}),
        (-1, {i: np.r_[0, a[i][1:]], j: 0}),
    ],
}
# The rows used, and a weight that divides their sum by their own number, or by m.
ROW_SELECTIONS: list[tuple[str, slice, Function]] = [
    (code, rows, weight)
    for code, rows, share in (
        ("first_row", np.s_[:1], lambda m, n: 1 / m),
        ("last_row", np.s_[-1:], lambda m, n: 1 / m),
        ("skipped_first_row", np.s_[1:], lambda m, n: 1 - 1 / m),
        ("skipped_last_row", np.s_[:-1], lambda m, n: 1 - 1 / m),
    )
    for weight in (share, lambda m, n: 1)
]


def generate_variants(exercise: Exercise) -> Iterator[tuple[CheckResult, Function]]:
    """Yield each diagnosis with a function that makes its mistake, the most specific first.

    A variant that does not apply to the exercise raises an exception or matches no answer.
    """
    yield from ((create_result(key), function) for key, function in exercise.mistakes)
    yield from (
        (diagnosis, replace_helper(exercise.solution, helper.function_name, variant))
        for helper in _find_helpers(exercise)
        for diagnosis, variant in generate_variants(helper)
    )
    rows, count = _find_row_arguments(exercise.cases), len(exercise.result_names)
    yield from (
        (diagnosis, partial(_sum_terms, exercise.solution, get_terms))
        for diagnosis, get_terms in _list_weighted_sums(exercise, rows)
    )
    # Any run of arguments may be the parameters that the results replace, as w and b are.
    yield from (
        (
            create_result("update_per_row"),
            partial(_update_per_row, rows, divides, exercise.solution, range(start, start + count)),
        )
        for start in range(len(exercise.argument_names) - count + 1)
        for divides in (False, True)
    )


def _find_helpers(exercise: Exercise) -> list[Exercise]:
    """Return the earlier exercises of the same lesson whose solutions that of `exercise` calls."""
    code = getattr(inspect.unwrap(exercise.solution), "__code__", None)  # a ufunc has none
    return [
        other
        for other in (
            *takewhile(lambda e: e is not exercise, EXERCISES.values()),
            *HELPER_EXERCISES,
        )
        if code and other.lesson == exercise.lesson and other.function_name in code.co_names
    ]


def _list_weighted_sums(exercise: Exercise, rows: list[int]) -> list[tuple[CheckResult, Function]]:
    """Return each diagnosis with a function from the arguments to the terms of its sum."""
    arguments, results = list(enumerate(exercise.argument_names)), exercise.result_names
    return [
        *(
            (
                create_result(code, factor=label, names=", ".join(names)),
                lambda a, c=factor, names=names: [
                    ([c(*_get_size(a)) if name in names else 1 for name in results], {})
                ],
            )
            for label, factor, code in FACTORS
            for names in dict.fromkeys([*zip(results), tuple(results)])  # each alone, then all
        ),
        *(
            (create_result(code, name=name), partial(terms, i=i))
            for (code, terms), (i, name) in product(ARGUMENT_TERMS.items(), arguments)
        ),
        *(
            (create_result(code, name=name, factor=label), partial(terms, i=i, c=factor))
            for code, terms in FACTOR_TERMS.items()
            for (label, factor, _), (i, name) in product(FACTORS[1:], arguments)
        ),
        *(
            (create_result(code, name=name, other=other), partial(terms, i=i, j=j))
            for code, terms in PAIR_TERMS.items()
            for (i, name), (j, other) in permutations(arguments, 2)
        ),
        *(
            (
                create_result(code),
                lambda a, s=selection, c=weight: [(c(*_get_size(a)), {i: a[i][s] for i in rows})],
            )
            for code, selection, weight in ROW_SELECTIONS
        ),
        *(
            (
                create_result("division_in_loop"),
                # Dividing the running total by cm divides the term of row k by it m − k times.
                lambda a, c=c: [
                    (c * float(c * m) ** (k - m), {i: a[i][k : k + 1] for i in rows})
                    for m in _get_size(a)[:1]
                    for k in range(min(m, MAX_ROW_COUNT))
                ],
            )
            for c in (1, 2)
        ),
    ]


def _get_size(arguments: Sequence[Any]) -> tuple[int, ...]:
    """Return (m, n)."""
    return (*next(filter(None, map(get_shape, arguments)), (1,)), 1)[:2]


def _find_row_arguments(cases: Sequence[Case]) -> list[int]:
    """Return the indices of the arguments that have m rows in every case."""
    return [
        index
        for index in range(len(cases[0]))
        if all(get_shape(case[index])[:1] == _get_size(case)[:1] for case in cases)
    ]


def _call_with(solution: Function, arguments: Case, changes: dict[int, Any]) -> tuple[Any, ...]:
    """Return the results, always as a tuple, at `arguments` with `changes` applied."""
    returned = solution(*(changes.get(index, value) for index, value in enumerate(arguments)))
    return returned if isinstance(returned, tuple) else (returned,)


def _sum_terms(solution: Function, get_terms: Function, *arguments: Any) -> Any:
    """Return Σ weight × results. A weight is one number, or a list with one for each result."""
    terms = []
    for weight, changes in get_terms(arguments):
        results = _call_with(solution, arguments, changes)
        terms.append(map(np.multiply, np.broadcast_to(weight, len(results)), results, strict=True))
    sums = tuple(map(sum, zip(*terms, strict=True)))
    return sums if len(sums) > 1 else sums[0]


def _update_per_row(
    rows: list[int], divides_by_m: bool, solution: Function, state: range, *arguments: Any
) -> Any:
    """Update the arguments at `state` after each row, as stochastic gradient descent does."""
    values, m = {index: arguments[index] for index in state}, _get_size(arguments)[0]
    for row in range(min(m, MAX_ROW_COUNT)):
        # m copies of one row give its gradient, and leave a factor such as λ/m as it is.
        copies = {i: np.take(arguments[i], np.full(m, row), axis=0) for i in rows}
        results = _call_with(solution, arguments, values | copies)
        values = {
            index: values[index] + (result - values[index]) / (m if divides_by_m else 1)
            for index, result in zip(state, results, strict=True)
        }
    return tuple(values.values()) if len(state) > 1 else values[state.start]
