"""Panels for choosing a threshold: the confusion matrix, and precision and recall."""

import numpy as np

from ..arrays import Array, Indices
from ..fitting.fit import compute_output
from ..fitting.metrics import compute_confusion, compute_logit
from ..graphics.axes import FONT_SIZE, Axis
from ..graphics.marks import (
    BLUE,
    DASHED,
    GREEN,
    GREY,
    VERMILION,
    Line,
    Mark,
    Text,
    create_markers,
    create_rectangle,
)
from ..graphics.text_layout import abbreviate_labels, measure_text
from ..inputs import Dataset
from ..text.language import translate
from .scene import Scene, ScenePanel

PERCENT_TICKS = {fraction / 4: f"{25 * fraction}%" for fraction in range(5)}
PRECISION, RECALL = Line([], [], BLUE), Line([], [], VERMILION, dashes=DASHED)


def count_outcomes(scene: Scene) -> Indices:
    """Return the confusion matrix at the scene's threshold, indexed by [actual, predicted]."""
    level = compute_logit(scene.settings.get("threshold", 0.5))
    return compute_confusion(
        compute_output(scene.fit, scene.objective.X) >= level, scene.objective.y
    )


def create_confusion_panel(dataset: Dataset) -> ScenePanel:
    names = [dataset.get_title(str(label)) for label in dataset.classes]
    ticks = dict(zip((0.0, 1.0), abbreviate_labels(names, 56, FONT_SIZE, 3), strict=True))
    labels = [
        [translate("true\nnegative"), translate("false\npositive")],
        [translate("false\nnegative"), translate("true\npositive")],
    ]
    cells: list[Mark] = []
    for row, column in np.ndindex(2, 2):
        corners = column - 0.48, row - 0.48, column + 0.48, row + 0.48
        cells.append(create_rectangle(*corners, GREEN if row == column else VERMILION, 0.16))
        lines = enumerate(labels[row][column].split("\n"))
        cells += [Text(column, row + 0.17 + 0.18 * index, line) for index, line in lines]
    size = min(20, 52 / measure_text(f"{len(dataset.y):,}", 1))
    return ScenePanel(
        Axis(translate("predicted"), (-0.5, 1.5), ticks),
        Axis(translate("actual"), (1.5, -0.5), ticks),
        id="confusion",
        name=translate("Confusion"),
        draw_data=lambda scene: cells,
        draw_model=lambda scene: [
            Text(column, row - 0.08, f"{count:,}", size)
            for (row, column), count in np.ndenumerate(count_outcomes(scene))
        ],
    )


def create_precision_recall_panel() -> ScenePanel:
    """Precision and recall across all thresholds, with the scene's threshold marked."""

    def draw_model(scene: Scene) -> list[Mark]:
        current = scene.settings["threshold"]
        thresholds = np.union1d(np.arange(1, 100) / 100, current)
        marks: list[Mark] = [Line([current, current], [-1, 2], GREY, 1)]
        for style, scores in zip(
            (PRECISION, RECALL), _compute_scores(scene, thresholds), strict=True
        ):
            marker = create_markers([current], scores[thresholds == current], style.colour, size=8)
            marks += [style._replace(x=thresholds, y=scores), marker]
        return marks

    return ScenePanel(
        Axis(translate("threshold"), (0, 1), {0: "0", 0.5: "0.5", 1: "1"}),
        Axis("", (-0.03, 1.04), PERCENT_TICKS),
        legend=[(PRECISION, translate("precision")), (RECALL, translate("recall"))],
        id="threshold",
        name=translate("Threshold"),
        draw_model=draw_model,
    )


def _compute_scores(scene: Scene, thresholds: Array) -> tuple[Array, Array]:
    """Return precision and recall at each threshold. Undefined precision is NaN."""
    z, y = compute_output(scene.fit, scene.objective.X), scene.objective.y
    levels = np.log(thresholds / (1 - thresholds))
    predicted, true = (
        len(part) - np.searchsorted(np.sort(part), levels) for part in (z, z[y == 1])
    )
    return true / np.where(predicted, predicted, np.nan), true / y.sum()
