"""`read_table` against `pd.read_csv`: time and peak memory."""

import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from course_utils import read_table

type Measurement = tuple[str, str, str, bool]  # what, measured, target, is_met
type Clock = Callable[[], float]

# From 3.1, pandas reads a large file on every core, so the two clocks differ.
CLOCKS = {"time": time.perf_counter, "processor time": time.process_time}
REPEAT_COUNT = 7
# Unlike getrusage, VmHWM does not start from the parent process's peak.
PEAK_MEMORY_SCRIPT = """
import re
import pandas as pd
from course_utils import read_table
def read_megabytes(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024 / 1e6
idle = read_megabytes("VmRSS")
{reader}({path!r})
print(read_megabytes("VmHWM") - idle)
"""


def measure_tables() -> Iterator[Measurement]:
    """Yield `(what, measured, target, is_met)` for each row of the benchmark."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "table.csv")
        yield from _measure_plain_files(path)
        yield from _measure_irregular_files(path)
        yield from _measure_grouped_thousands(path)
        yield from _measure_missing_values(path)


def _measure_plain_files(path: Path) -> Iterator[Measurement]:
    for m in (100, 100_000):
        _generate_table(m, 10).to_csv(path, index=False)
        (milliseconds,) = _time_calls([partial(read_table, path)])
        yield f"`read_table`, {m:,} × 10", f"{milliseconds:,.0f} ms", "", True
    for m, n in ((1_150_000, 10), (60, 5000)):
        _generate_table(m, n).to_csv(path, index=False)
        what = f"`read_table`, {m:,} × {n:,} ({path.stat().st_size / 1e6:.0f} MB)"
        for name, clock in CLOCKS.items():
            yield _compare_times(f"{what}: {name}", path, partial(pd.read_csv, path), 3, clock)
        if sys.platform == "linux":
            actual, baseline = (_measure_peak(name, path) for name in ("read_table", "pd.read_csv"))
            measured = f"{actual:,.0f} MB, {actual / baseline:.1f}× `pd.read_csv`"
            yield f"{what}: peak memory above idle", measured, "at most 3×", actual <= 3 * baseline


def _measure_irregular_files(path: Path) -> Iterator[Measurement]:
    table, what = _generate_table(100_000, 10), "`read_table`, 100,000 × 10"
    lines = table.to_csv(index=False).splitlines(keepends=True)
    path.write_text("".join([*lines[:50_000], "\n", *lines[50_000:]]))
    yield _compare_times(f"{what}, one blank line", path, partial(pd.read_csv, path), 3)
    path.write_text(table.to_string(index=False))
    baseline = partial(pd.read_csv, path, sep=r"\s+")
    yield _compare_times(f"{what}, columns aligned with spaces", path, baseline, 3)


def _measure_grouped_thousands(path: Path) -> Iterator[Measurement]:
    table = (3000 * _generate_table(50_000, 4)).map("{:,.2f}".format)
    for name, sep in (("tabs", "\t"), ("commas", ",")):
        table.to_csv(path, sep=sep, index=False)
        what = f"`read_table`, 50,000 × 4, grouped thousands between {name}"
        yield _compare_times(what, path, partial(pd.read_csv, path, sep=sep, thousands=","), 10)


def _measure_missing_values(path: Path) -> Iterator[Measurement]:
    table, plain_path = _generate_table(100_000, 10), path.with_stem("plain")
    is_missing = np.random.default_rng(4).random(table.shape) < 0.05
    table.to_csv(plain_path, index=False)
    table.mask(is_missing).to_csv(path, index=False, na_rep="?")
    what = "`read_table`, 100,000 × 10, 5% of cells `?`"
    yield _compare_times(what, path, partial(pd.read_csv, path, na_values=["?"]), 10)
    table.iloc[50_000] = np.nan
    table.to_csv(path, index=False, na_rep="?")
    what, baseline = "`read_table`, 100,000 × 10, one row of `?`", partial(read_table, plain_path)
    yield _compare_times(what, path, baseline, 1.25, baseline_name="the file without it")


def _generate_table(m: int, n: int) -> pd.DataFrame:
    return pd.DataFrame(np.random.default_rng(3).normal(size=(m, n))).add_prefix("x").round(5)


def _compare_times(
    what: str,
    path: Path,
    baseline: Callable[[], object],
    max_ratio: float,
    clock: Clock = time.perf_counter,
    baseline_name: str = "`pd.read_csv`",
) -> Measurement:
    actual_ms, baseline_ms = _time_calls([partial(read_table, path), baseline], clock)
    ratio = actual_ms / baseline_ms
    measured = f"{actual_ms:,.0f} ms, {ratio:.1f}× {baseline_name}"
    return what, measured, f"at most {max_ratio:g}×", ratio <= max_ratio


def _time_calls(calls: list[Callable[[], object]], clock: Clock = time.perf_counter) -> list[float]:
    """Return each call's median time in milliseconds. They alternate, so load affects all alike."""
    rounds = [
        [timeit.timeit(call, timer=clock, number=1) for call in calls] for _ in range(REPEAT_COUNT)
    ]
    return [1000 * median(times) for times in zip(*rounds, strict=True)]


def _measure_peak(reader: str, path: Path) -> float:
    """Return the megabytes above idle that `reader` needs for `path`, in a new process."""
    script = PEAK_MEMORY_SCRIPT.format(reader=reader, path=str(path))
    return float(subprocess.check_output([sys.executable, "-c", script]))
