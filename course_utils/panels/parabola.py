"""The cost as a function of w alone, with its tangent and the steps of descent."""

import numpy as np

from ..fitting.objective import Objective
from ..graphics.axes import Axis
from ..graphics.marks import BLACK, GREY, Line, Mark
from ..text.language import translate
from .contours import CURRENT, MINIMUM, draw_path
from .scene import Scene, ScenePanel

TANGENT = Line([], [], BLACK, 1.4)


def find_vertex(objective: Objective, b: float) -> float:
    """Return the w that minimises the squared error at a fixed `b`."""
    best_w, best_b = objective.find_optimum(0).parameters
    return best_w - (b - best_b) * objective.moments[0, 1] / objective.moments[0, 0]


def create_parabola_panel(x: Axis, objective: Objective) -> ScenePanel:
    """J(w) over `x`, at the b of the optimum of `objective`."""
    b = objective.find_optimum(0).parameters[1]
    path = np.column_stack([x.interpolate_values(np.linspace(0, 1, 81)), np.full(81, b)])
    top = objective.compute_costs(path, 0).max()

    def draw_data(scene: Scene) -> list[Mark]:
        w = find_vertex(scene.objective, b)
        *costs, minimum = scene.objective.compute_costs(np.vstack([path, [w, b]]), 0)
        return [Line(path[:, 0], costs, GREY, 2), MINIMUM._replace(x=[w], y=[minimum])]

    def draw_model(scene: Scene) -> list[Mark]:
        ws, costs = scene.fit.history.path[:, 0], scene.fit.costs
        slope = scene.objective.moments[0, 0] * (ws[-1] - find_vertex(scene.objective, b))
        offsets = np.ptp(x.limits) * np.array([-0.17, 0.17])
        path, markers, current = draw_path(np.column_stack([ws, costs]))
        tangent = TANGENT._replace(x=ws[-1] + offsets, y=costs[-1] + slope * offsets)
        return [tangent, path._replace(opacity=1), markers._replace(size=6.5), current]

    return ScenePanel(
        x,
        Axis(translate("cost J"), (-0.06 * top, top)),
        legend=[
            (CURRENT, translate("model")),
            (TANGENT, translate("tangent")),
            (MINIMUM, translate("minimum")),
        ],
        id="parabola",
        name=translate("Cost"),
        draw_data=draw_data,
        draw_model=draw_model,
    )
