"""The cost against the number of iterations."""

from dataclasses import replace

import numpy as np

from ..arrays import Indices
from ..fitting.objective import Objective
from ..graphics.axes import Axis
from ..graphics.marks import VERMILION, Line, Mark, create_markers
from ..inputs.limits import MAX_ITERATIONS
from ..text.language import translate
from .regression import MODEL, OPTIMUM
from .scene import Scene, ScenePanel

TICKS = {0.0: "0", 10.0: "10", 100.0: "100", 1000.0: "1k", 10_000.0: "10k"}
MAX_LINEAR_RATIO = 20  # the cost at zero divided by the baseline cost
# The same in every run, so that a shorter run finds its costs in the cache.
SPARSE_STEPS = np.geomspace(50, MAX_ITERATIONS, 80).astype(int)
SAMPLED_STEPS = np.union1d(range(50), [SPARSE_STEPS, SPARSE_STEPS + 1])


def create_cost_panel(objective: Objective, is_narrow: bool = False) -> ScenePanel:
    """The cost at each step of the scene's run, above the minimum cost."""
    x = Axis(translate("iterations (log scale)"), (-0.5, 13_000), TICKS, linear_width=2)
    if is_narrow:
        x = replace(x, label=translate("iterations"), ticks={0: "0", 10: "10", 1000: "1,000"})
    initial_cost = objective.cost_at_zero or 1
    y = Axis(translate("cost J"), (0, 1.3 * initial_cost))
    # On a linear scale, such a steep first drop would hide all the later ones.
    if initial_cost > MAX_LINEAR_RATIO * objective.baseline_cost > 0:
        limits, width = (0, 4 * initial_cost), objective.baseline_cost / 20
        y = Axis(translate("cost J (log scale)"), limits, linear_width=width)

    def draw_model(scene: Scene) -> list[Mark]:
        history = scene.fit.history
        steps, minimum = sample_steps(history.steps), scene.objective.find_optimum(history.lam).cost
        return [
            OPTIMUM._replace(x=x.limits, y=[minimum, minimum]),
            MODEL._replace(x=steps, y=history.compute_costs(steps), width=2),
            draw_current_point(x, y, history.steps, history.cost),
        ]

    legend = [(MODEL, translate("cost")), (OPTIMUM, translate("minimum"))]
    return ScenePanel(x, y, legend=legend, id="cost", name=translate("Cost"), draw_model=draw_model)


def draw_current_point(
    x_axis: Axis, y_axis: Axis, x: float, y: float, colour: str = VERMILION
) -> Line:
    """Mark (x, y) with a dot or, if it is beyond the axes, with an arrowhead at their edge."""
    marker = ">" if x > x_axis.limits[1] else "o" if y <= y_axis.limits[1] else "^"
    x, y = np.clip(x, *x_axis.limits), np.fmin(y, y_axis.limits[1])
    return create_markers([x], [y], colour, marker, 8, is_clipped=False)


def sample_steps(last: int) -> Indices:
    """Return every early step, then consecutive pairs at growing gaps, which keep oscillations."""
    final_pair = np.arange(max(last - 1, 0), last + 1)
    return np.append(SAMPLED_STEPS[: SAMPLED_STEPS.searchsorted(last - 1)], final_pair)
