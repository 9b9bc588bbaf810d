"""One key press on every slider in JupyterLab, beside the floor, `interact` and ipympl."""

from collections.abc import Iterator
from itertools import chain
from statistics import median

from course_utils import labs
from harness.browser import start_jupyterlab

from .lab_notebook import BASELINE_SOURCES, LabNotebook, open_lab_notebook
from .report import Row, print_detail, report_ratio, report_slowest, report_speedup

PRESS_COUNT, LONG_RUN_PRESS_COUNT, OPENING_COUNT = 16, 5, 3
LONG_RUN_ITERATIONS = 10_000
MAX_LONG_RUN_RATIOS = {"linear": 1.5, "logistic": 5}


def measure_sliders() -> Iterator[Row]:
    """Yield the rows for key presses, after printing a line for each slider."""
    floor_batches, slider_ms, opening_ms = list[list[float]](), dict[str, float](), {}
    long_run_ms: dict[str, dict[str, float]] = {family: {} for family in MAX_LONG_RUN_RATIOS}
    with start_jupyterlab() as jupyterlab, open_lab_notebook(jupyterlab) as notebook:
        baseline_times = {name: notebook.time_baseline(name) for name in BASELINE_SOURCES}
        for lab_name in labs.__all__:
            opening_ms[lab_name] = median(notebook.open_lab(lab_name) for _ in range(OPENING_COUNT))
            lab = notebook.scenario.lab
            family = "logistic" if lab.runs.dataset.has_classes else "linear"
            iterations = lab.controls.get("iterations")
            for name in notebook.scenario.slider_names:
                label = f"{lab_name}, {name}"
                floor_batches.append(notebook.time_floor(PRESS_COUNT))
                slider_ms[label] = time_slider(notebook, name, PRESS_COUNT)
                detail = f"{slider_ms[label]:3.0f} ms (floor {median(floor_batches[-1]):.0f})"
                if iterations and LONG_RUN_ITERATIONS in iterations.options:
                    long_run_ms[family][label] = time_long_run(notebook, name)
                    detail += f", {long_run_ms[family][label]:3.0f} ms at 10,000 iterations"
                print_detail(label, detail)
        for name, times in baseline_times.items():
            times += notebook.time_baseline(name)

    floor_ms, median_ms = median(chain(*floor_batches)), median(slider_ms.values())
    interact_ms, ipympl_ms = map(median, baseline_times.values())
    yield from report_floor(floor_ms, list(map(median, floor_batches)), slider_ms)
    yield report_ratio(
        f"Median of all {len(slider_ms)} sliders", median_ms, floor_ms, "the floor", 1.2
    )
    yield report_speedup("The same, against `interact`", median_ms, interact_ms, 8)
    yield report_speedup("The same, against ipympl", median_ms, ipympl_ms, 2)
    yield report_slowest("Slowest slider", slider_ms, floor_ms, "the floor", 2)
    for family, max_ratio in MAX_LONG_RUN_RATIOS.items():
        what = f"Slowest {family} slider at 10,000 iterations"
        yield report_slowest(what, long_run_ms[family], floor_ms, "the floor", max_ratio)
    what = "Slowest from cell to first picture"
    yield report_slowest(what, opening_ms, interact_ms, "one `interact` redraw", 1.5)


def time_slider(notebook: LabNotebook, name: str, press_count: int, **settings: int) -> float:
    """Return the median of `press_count` presses. Each sweep starts with empty caches."""
    key, values = notebook.scenario.build_sweep(name)
    handle, times = notebook.get_slider(name).handle, list[float]()
    for index in range(press_count):
        if index % len(values) == 0:
            notebook.reset_lab(**settings)
        times.append(notebook.stopwatch.time_key(handle, key))
    return median(times)


def time_long_run(notebook: LabNotebook, name: str) -> float:
    """Time slider `name` at 10,000 iterations, or the iterations slider's jump from 1,000."""
    if name != "iterations":
        return time_slider(notebook, name, LONG_RUN_PRESS_COUNT, iterations=LONG_RUN_ITERATIONS)
    times = []
    for _ in range(LONG_RUN_PRESS_COUNT):
        notebook.reset_lab(iterations=1000)
        times.append(notebook.stopwatch.time_key(notebook.get_slider(name).handle, "End"))
    return median(times)


def report_floor(
    floor_ms: float, batch_ms: list[float], slider_ms: dict[str, float]
) -> Iterator[Row]:
    """The floor's batches are as large as a slider's, so their range is the noise of a median."""
    low, high = min(batch_ms), max(batch_ms)
    measured = f"{floor_ms:.0f} ms; {low:.0f} to {high:.0f} in batches of {PRESS_COUNT}"
    yield "The floor of a slider", measured, "", True
    ms, label = min((ms, label) for label, ms in slider_ms.items())
    measured = f"{ms:.0f} ms, {ms / floor_ms:.2f}× the floor"
    yield (
        f"Fastest slider ({label})",
        measured,
        "no faster than the floor's fastest batch",
        ms >= low,
    )
