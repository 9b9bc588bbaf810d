"""A true-to-scale slice of the cost, which shows how elongated its contours are."""

import numpy as np

from ..graphics.axes import Axis
from ..graphics.marks import Mark
from ..text.language import translate
from .contours import CONTOUR, CURRENT, MINIMUM, draw_path
from .cost_curve import sample_steps
from .scene import Scene, ScenePanel

MINOR_RADII = np.linspace(0.1, 1.35, 8)[:, None] ** 2
COSINES = np.cos(np.append(np.linspace(0, np.pi, 32), np.nan))


def create_slice_panel() -> ScenePanel:
    """The plane of the Hessian's extreme eigenvectors, in units of the start's distance."""

    def draw_data(scene: Scene) -> list[Mark]:
        elongation = scene.objective.compute_contour_axes(scene.settings["lam"])[0]
        x = np.minimum(elongation * MINOR_RADII, 2) * COSINES
        y = np.sqrt(np.maximum(MINOR_RADII**2 - (x / elongation) ** 2, 0))
        return [CONTOUR._replace(x=np.append(x, x), y=np.append(y, -y)), MINIMUM]

    def draw_model(scene: Scene) -> list[Mark]:
        history = scene.fit.history
        directions = scene.objective.compute_contour_axes(history.lam)[1]
        minimum = scene.objective.find_optimum(history.lam).parameters
        path = (history.path[sample_steps(history.steps)] - minimum) @ directions
        path *= np.where(path[0] > 0, -1, 1) / (np.hypot(*path[0]) or 1)
        return [*draw_path(path)]

    ticks = {-1.0: "−1", 0.0: "0", 1.0: "1"}
    return ScenePanel(
        Axis(translate("flattest direction"), (-1.25, 1.25), ticks),
        Axis(translate("steepest direction"), (-1.25, 1.25), ticks),
        legend=[(CURRENT, translate("model")), (MINIMUM, translate("minimum"))],
        is_square=True,
        id="contours",
        name=translate("Contours"),
        draw_data=draw_data,
        draw_model=draw_model,
        axis_settings=("scaling", "lam"),
        hint=translate("The start is at distance 1 from the minimum."),
    )
