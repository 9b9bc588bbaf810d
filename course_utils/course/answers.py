"""Running learners' answers outside a kernel, for the web edition and for marking.

A source is the text of one cell or one editor. Only the top-level statements on which the
requested names depend are executed, so unrelated code costs no time and raises no error.
"""

import ast
import copy
import dis
import linecache
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from ..exercises import EXERCISES, CheckResult, check
from ..exercises.checking import check_log
from ..exercises.execution import find_global_names, limit_execution, wrap_reference
from ..text.language import translate
from .attempts import build_check_pattern

# What an answer can use in a lesson without defining it. IPython provides `display`.
NOTEBOOK_GLOBALS = {"__name__": "__main__", "np": np, "check": check, "display": print}
# IPython's %magic, !command, ?name and name? lines, with their indentation.
MAGIC_LINE = re.compile(
    r"^([ \t]*)(?:%time +|(?:\w+ *= *)?(?:%%?[a-z]{2,}\b(?![(\[.)]).*|![^=\n].*)$"
    r"|(?:\?+[\w.]+|[\w.]+\?+)$)",
    re.MULTILINE,
)
# Forms that change an object without rebinding its name.
MUTATION = re.compile(r"\b(\w+)(?:\[.*\] \S?= |\.\w+ \S?= |\.(?:append|extend|update)\()")


class Statement(NamedTuple):
    """A top-level statement, with the globals that it assigns and reads. "*" is a star import.

    A source that does not compile is one statement, whose `code` is the error.
    """

    code: CodeType | Exception
    text: str
    assigned_names: set[str]
    used_names: set[str]


def check_answer(
    name: str,
    function_name: str,
    sources: Sequence[str],
    references: Mapping[str, str] | None = None,
    *,
    run_last_source: bool = False,
) -> CheckResult:
    """Check the function that `sources` define as `function_name` against exercise `name`.

    `run_last_source` also executes the rest of `sources[-1]`, such as its `print` calls. If a
    statement raises an error, that error replaces a failure, and is added to a pass as notes.
    See `run_sources` for `references`.
    """
    roots = _compile_statements(sources[-1]) if run_last_source else []
    namespace, errors = run_sources(sources, [function_name], references, roots)
    result = (
        check(name, namespace[function_name])
        if function_name in namespace
        else CheckResult("not_started", translate("{name} is not defined.", name=function_name))
    )
    if not errors:
        return result
    failure = CheckResult.from_exception(errors[0])
    notice = translate("A line outside this function fails, which would stop a notebook's cell.")
    return (
        replace(
            result,
            notes=(*result.notes, notice, *failure.notes),
            filename=failure.filename,
            line_number=failure.line_number,
        )
        if result.passed
        else failure
    )


def run_check_calls(
    names: Sequence[str], sources: Sequence[str], references: Mapping[str, str]
) -> list[tuple[str, CheckResult]]:
    """Run the `check` calls in `sources[-1]`, and return their results for the exercises `names`.

    Only the installed `check` gives a result, so a function that replaces it gives none.
    """
    pattern = build_check_pattern(sources)
    roots = [item for item in _compile_statements(sources[-1]) if re.search(pattern, item.text)]
    with check_log.set([]):
        run_sources(sources, [], references, roots)
        return [(name, result) for name, result in check_log.get() if name in names]


def run_sources(
    sources: Sequence[str],
    names: Iterable[str],
    references: Mapping[str, str] | None = None,
    roots: Sequence[Statement] = (),
) -> tuple[dict[str, Any], list[BaseException]]:
    """Execute, in order, the statements of `sources` that `names` depend on.

    Parameters
    ----------
    sources : sequence of str
        IPython's magics are ignored, and so are statements that use a lab or a plot.
    names : iterable of str
        The global names to define.
    references : mapping, optional
        Maps a function name to the exercise whose solution replaces that function.
    roots : sequence of Statement
        Statements to execute even if `names` do not depend on them.

    Returns
    -------
    namespace : dict
    errors : list of BaseException
        What the statements raised. Except in `roots`, an error is dropped when a later statement
        assigns the same name.
    """
    solutions = {
        function_name: wrap_reference(EXERCISES[name].solution)
        for function_name, name in (references or {}).items()
    }
    namespace = NOTEBOOK_GLOBALS | solutions
    statements = [
        statement
        for source in sources
        for statement in _compile_statements(source)
        if statement.assigned_names.isdisjoint(solutions)
    ]
    errors: list[tuple[set[str], BaseException]] = []
    for statement in _select_statements(statements, {"*", *names}, roots):
        try:
            with limit_execution() as trace:
                if isinstance(statement.code, Exception):
                    raise statement.code.with_traceback(None)
                exec(statement.code, namespace)
            errors = [item for item in errors if item[0].isdisjoint(statement.assigned_names)]
        except BaseException as error:
            errors.append((set() if statement in roots else statement.assigned_names, error))
        print(trace.output.getvalue(), end="")
    return namespace, [error for _, error in errors]


def find_source_index(result: CheckResult, sources: Sequence[str]) -> int | None:
    """Return the index of the source that `result.line_number` refers to, if there is one."""
    return {_get_filename(source): index for index, source in enumerate(sources)}.get(
        result.filename or ""
    )


def _get_filename(source: str) -> str:
    return f"<cell {hash(source):x}>"


def _select_statements(
    statements: list[Statement], names: set[str], roots: Sequence[Statement]
) -> list[Statement]:
    """Return `roots` and the statements that assign `names`, with those that they depend on."""
    selected = [item for item in statements if item.assigned_names & names or item in roots]
    required_names = names.union(*(item.used_names for item in selected))
    return (
        selected
        if required_names == names
        else _select_statements(statements, required_names, roots)
    )


@lru_cache(maxsize=512)
def _compile_statements(source: str) -> list[Statement]:
    """Return the statements of `source`, except those that would run a lab or a plot."""
    filename = _get_filename(source)
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    try:
        nodes = ast.parse(MAGIC_LINE.sub(r"\1None; ", textwrap.dedent(source)), filename).body
        statements = [_compile_node(part, filename) for n in nodes for part in _split_import(n)]
    except Exception as error:  # deep nesting and lone surrogates are not a SyntaxError
        names = re.findall(r"(?m)(?:^[ \t]*def +|^(?=\w+ *=))(\w+)", source)
        return [Statement(error, source, set(names), set())]
    return [
        statement
        for statement in statements
        if statement.text.startswith(("def ", "@"))
        or statement.used_names.isdisjoint({"labs", "plots", "plt"})
    ]


def _split_import(node: ast.stmt) -> list[ast.stmt]:
    """Import each name alone, since the lessons' other imports load pandas and matplotlib."""
    return (
        [copy.replace(node, names=[alias]) for alias in node.names]
        if isinstance(node, ast.Import | ast.ImportFrom)
        else [node]
    )


def _compile_node(node: ast.stmt, filename: str) -> Statement:
    code = compile(ast.Module([node], []), filename, "exec")
    text = ast.unparse(node)
    used_names = set(find_global_names(code))
    assigned_names = (
        {item.argval for item in dis.get_instructions(code) if item.opname == "STORE_NAME"}
        | used_names.intersection(MUTATION.findall(text))
        | set(re.findall(r"import (\*)", text))
    )
    return Statement(code, text, assigned_names, used_names)
