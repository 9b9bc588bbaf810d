"""Monitoring of user code: it stops endless loops, captures output and records what ran.

`sys.monitoring` needs no threads or signals, so it works in every thread, on Windows and in
Pyodide. It cannot interrupt a single long call into C, such as `time.sleep`.
"""

import dis
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from sys import monitoring
from threading import RLock
from time import perf_counter
from traceback import walk_stack
from types import CodeType
from typing import Any

from ..text.user_code import PACKAGE_DIRECTORY, TruncatedOutput, is_library_file

TIMEOUT_SECONDS = 2.0
# An import or a busy machine can delay one iteration, so each counts for this much at most.
MAX_ITERATION_SECONDS = 0.1
TOOL_ID = 4  # 0, 1, 2 and 5 are reserved for debuggers, coverage, profilers and optimizers
CHECKER_DIRECTORY = f"{PACKAGE_DIRECTORY}exercises{os.sep}"  # its own loops all end
# The modules that can compute an answer's result. Formatting and plotting cannot.
SOLUTION_PATHS = tuple(
    os.path.normpath(PACKAGE_DIRECTORY + module)
    for module in (
        *("linear", "logistic", "descent", "features", "fitting", "labs"),
        *("exercises/catalogue", "exercises/registry"),
    )
)


class ExecutionLimitError(BaseException):
    """A loop exceeded `TIMEOUT_SECONDS`. `except Exception` does not catch this."""


class ExecutionTrace:
    """What happened inside one `limit_execution` block.

    Attributes
    ----------
    output : TruncatedOutput
        The text written to stdout and stderr.
    uses_package : bool
        Whether user code called a function in `SOLUTION_PATHS`.
    namespaces : dict
        The globals of each code object of user code that ran.
    """

    def __init__(self) -> None:
        self.output, self.uses_package = TruncatedOutput(), False
        self.namespaces: dict[CodeType, dict[str, Any]] = {}
        self.loop_seconds, self.last_jump_time = 0.0, perf_counter()


_current_trace: ContextVar[ExecutionTrace | None] = ContextVar("trace", default=None)
_lock = RLock()  # stdout and the monitored events are shared by all threads


@contextmanager
def limit_execution() -> Iterator[ExecutionTrace]:
    """Trace the block, and raise `ExecutionLimitError` in any loop that exceeds the timeout."""
    with _lock, ExitStack() as stack:
        trace = ExecutionTrace()
        if monitoring.get_tool(TOOL_ID) is None:
            monitoring.use_tool_id(TOOL_ID, __name__)
        monitoring.register_callback(TOOL_ID, monitoring.events.JUMP, _handle_jump)
        monitoring.register_callback(TOOL_ID, monitoring.events.PY_START, _handle_call)
        stack.callback(monitoring.set_events, TOOL_ID, monitoring.get_events(TOOL_ID))
        monitoring.set_events(TOOL_ID, monitoring.events.JUMP | monitoring.events.PY_START)
        with (
            redirect_stdout(trace.output),
            redirect_stderr(trace.output),
            _current_trace.set(trace),
        ):
            yield trace


def call_answer(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call `function` as user code would, so that a package function sets `uses_package`."""
    return function(*arguments)


def wrap_reference(solution: Callable[..., Any]) -> Callable[..., Any]:
    """Return a function that calls `solution` and does not set `uses_package`."""
    return limit_execution()(solution)  # each call gets a trace of its own, which is discarded


def find_global_names(code: CodeType) -> list[str]:
    """Return the globals that `code` and its nested functions read. Parameters are not globals."""
    return [
        *(i.argval for i in dis.get_instructions(code) if i.opname in ("LOAD_NAME", "LOAD_GLOBAL")),
        *(name for c in code.co_consts if isinstance(c, CodeType) for name in find_global_names(c)),
    ]


def _handle_jump(code: CodeType, *_offsets: int) -> object:
    """Enforce the timeout. After it every jump raises, so even a bare `except` cannot continue."""
    if is_library_file(code.co_filename) or code.co_filename.startswith(CHECKER_DIRECTORY):
        return monitoring.DISABLE
    if trace := _current_trace.get():
        trace.loop_seconds += min(perf_counter() - trace.last_jump_time, MAX_ITERATION_SECONDS)
        trace.last_jump_time = perf_counter()
        if trace.loop_seconds > TIMEOUT_SECONDS:
            raise ExecutionLimitError(f"over {TIMEOUT_SECONDS:g} s")
    return None


def _handle_call(code: CodeType, _offset: int) -> object:
    """Record what runs. A call within the package, as `check` makes, is not a use of it."""
    if is_library_file(code.co_filename) or code.co_name in ("<module>", "__annotate__"):
        return monitoring.DISABLE
    trace, frame = _current_trace.get(), sys._getframe(1)
    if trace and code.co_filename.startswith(SOLUTION_PATHS):
        callers = (outer.f_code for outer, _ in walk_stack(frame.f_back))
        caller = next(outer for outer in callers if not is_library_file(outer.co_filename))
        is_internal = caller.co_filename.startswith(PACKAGE_DIRECTORY)
        trace.uses_package |= caller is call_answer.__code__ or not is_internal
    elif trace and not code.co_filename.startswith(PACKAGE_DIRECTORY):
        trace.namespaces[code] = frame.f_globals
    return None
