"""Checking answers in a child process, with a timeout and a memory limit. It is not a sandbox."""

import multiprocessing
import os
import runpy
import time
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from ..exercises import CheckResult
from ..text.language import get_language, set_language, translate
from .answers import check_answer, run_check_calls
from .attempts import Attempt

# An attempt; the cells to run, with its own last; the `references` of `run_sources`.
type Run = tuple[Attempt, list[str], dict[str, str]]
type Results = list[tuple[str, CheckResult]]

TIMEOUT_SECONDS = 20
MAX_MEMORY_MEGABYTES = 1000

# Where there is a fork server, each process starts with NumPy and the checks already imported.
multiprocessing.set_forkserver_preload(["__main__", __name__])


def check_runs(runs: Iterator[Run], exercises_path: Path | None) -> Iterator[tuple[Run, Results]]:
    """Yield each run with its results. A run that ends its process fails, and a new one starts.

    Call this from a worker thread, since it catches the `KeyboardInterrupt` of an answer.
    """
    for first_run in runs:
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as directory,
            ProcessPoolExecutor(1) as executor,
        ):
            setup = executor.submit(_initialize_process, directory, get_language(), exercises_path)
            process = psutil.Process(setup.result())
            for run in chain([first_run], runs):
                try:
                    results = _wait_for_result(executor.submit(_check_run, *run), process)
                except BaseException as error:
                    yield run, _describe_crash(run[0], error)
                    break
                yield run, results
            executor.kill_workers()


def _describe_crash(attempt: Attempt, error: BaseException) -> Results:
    """An attempt with no function name may call several answers, so none of them is blamed."""
    message = (
        str(error)
        if isinstance(error, TimeoutError | MemoryError)
        else translate("Your code crashed Python, or made it exit.")
    )
    return [(attempt.names[0], CheckResult("failed", message))] if attempt.function_name else []


def _check_run(attempt: Attempt, sources: list[str], references: dict[str, str]) -> Results:
    """A function whose name several exercises share fails only the one that it matches best."""
    if not attempt.function_name:
        return run_check_calls(attempt.names, sources, references)
    results = {
        name: check_answer(name, attempt.function_name, sources, references)
        for name in attempt.names
    }
    best_name = max(results, key=lambda name: _rank_match(results[name]))
    return [(name, result) for name, result in results.items() if result or name == best_name]


def _rank_match(result: CheckResult) -> tuple[bool, ...]:
    """Order by a pass, then matching parameters, then no exception, then a named mistake."""
    return (
        result.passed,
        result.diagnosis != "argument_count",
        result.line_number is None,
        result.diagnosis not in ("unexplained", "wrong_term"),
    )


def _wait_for_result(future: Future[Results], process: psutil.Process) -> Results:
    """Poll the limits from outside, since macOS and Windows do not enforce `RLIMIT_AS`."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while wait([future], timeout=0.02).not_done:
        if time.monotonic() > deadline:
            raise TimeoutError(
                translate("Your code was stopped after {limit} seconds.", limit=TIMEOUT_SECONDS)
            )
        if process.memory_info().rss > MAX_MEMORY_MEGABYTES * 10**6:
            raise MemoryError(
                translate(
                    "Your code was stopped for using over {limit} MB of memory.",
                    limit=MAX_MEMORY_MEGABYTES,
                )
            )
    return future.result()


def _initialize_process(directory: str, language: str, exercises_path: Path | None) -> int:
    """Silence the child process, whose standard input is already empty, and return its id."""
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    set_language(language)
    if exercises_path:
        runpy.run_path(str(exercises_path))
    os.chdir(directory)
    return os.getpid()
