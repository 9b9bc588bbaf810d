"""Panels that compare a model's predictions with the rows."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..graphics.axes import create_axis
from ..graphics.marks import (
    BLUE,
    DASHED,
    GREEN,
    VERMILION,
    Line,
    Mark,
    Text,
    create_markers,
    join_polylines,
)
from ..inputs import Dataset
from ..text.language import translate
from .scene import IndexedDataset, Scene, ScenePanel, describe_sampling, describe_skew

MODEL = Line([], [], VERMILION, 2.5, is_pinnable=True)
OPTIMUM = Line([], [], GREEN, dashes=DASHED)
RESIDUALS = Line([], [], VERMILION, 1, opacity=0.45)
TRAINING = create_markers([], [], BLUE, size=6.5)
VALIDATION = create_markers([], [], "#A3AAB2", "s", 4, is_hollow=True)
OUT_OF_RANGE = create_markers([], [], VERMILION, "x", is_hollow=True)


def create_scatter_panel(dataset: Dataset, column: int = 0) -> ScenePanel:
    """The target against feature `column`."""

    def draw_rows(style: Line, rows: IndexedDataset) -> Line:
        return style._replace(x=rows.X[:, column], y=rows.y, ids=rows.row_ids)

    return ScenePanel(
        create_axis(dataset.format_label(dataset.names[column]), dataset.X[:, column]),
        create_axis(dataset.format_label(dataset.target), dataset.y, margin=0.15),
        note=describe_sampling(dataset),
        id="fit",
        name=translate("Fit"),
        draw_data=lambda scene: [
            draw_rows(VALIDATION, scene.validation.sample),
            draw_rows(TRAINING, scene.training.sample),
        ],
        columns=(column, -1),
        hint=translate("Drag a point. Double-click to add or remove one."),
    )


def create_curve_panel(
    dataset: Dataset, has_validation: bool = False, has_optimum: bool = False
) -> ScenePanel:
    """The model's curve over one feature, and optionally the optimum's."""
    panel = create_scatter_panel(dataset)
    remark = describe_skew(panel)

    def compute_curve(scene: Scene, parameters: Array) -> dict[str, Any]:
        objective = scene.objective
        is_straight = objective.features.degree == 1 and not (remark or dataset.has_classes)
        x = panel.x.interpolate_values(np.linspace(0, 1, 2 if is_straight else 160))
        terms = objective.features(x[:, None])
        return {"x": x, "y": objective.compute_predictions(parameters, terms)}

    def draw_data(scene: Scene) -> list[Mark]:
        if not scene.settings.get("show_optimum", has_optimum):
            return panel.draw_data(scene)
        curve = compute_curve(scene, scene.objective.find_optimum(0).parameters)
        return [*panel.draw_data(scene), OPTIMUM._replace(**curve)]

    def draw_model(scene: Scene) -> list[Mark]:
        line = MODEL._replace(**compute_curve(scene, scene.fit.parameters))
        if line.y.min() > panel.y.limits[1] or line.y.max() < panel.y.limits[0]:
            position = panel.x.interpolate_values(0.5), panel.y.interpolate_values(0.93)
            text = translate("the model is off the chart")
            return [Text(*position, text, colour=VERMILION, has_halo=True)]
        return [line]

    legend = [(TRAINING, translate("data")), (MODEL, translate("model"))]
    if has_validation:
        legend[:1] = (TRAINING, translate("training")), (VALIDATION, translate("validation"))
    legend += [(OPTIMUM, translate("best line"))] * has_optimum
    return replace(panel, draw_data=draw_data, draw_model=draw_model, legend=legend, remark=remark)


def create_residual_panel(dataset: Dataset) -> ScenePanel:
    """The model's curve, and a vertical segment from it to each row."""
    panel = create_curve_panel(dataset)

    def draw_model(scene: Scene) -> list[Mark]:
        rows, predictions = _predict_sample(scene)
        x, y = join_polylines(rows.X[:, 0], rows.X[:, 0]), join_polylines(rows.y, predictions)
        return [RESIDUALS._replace(x=x, y=y), *panel.draw_model(scene)]

    legend = [*panel.legend, (RESIDUALS, translate("residuals"))]
    return replace(panel, draw_model=draw_model, legend=legend)


def create_prediction_panel(dataset: Dataset) -> ScenePanel:
    """Predicted against actual targets, for any number of features."""
    target = dataset.format_label(dataset.target)
    x = create_axis(translate("actual {target}", target=target), dataset.y, margin=0.12)
    y = create_axis(translate("predicted {target}", target=target), dataset.y, margin=0.12)

    def draw_model(scene: Scene) -> list[Mark]:
        rows, predictions = _predict_sample(scene)
        clipped = np.clip(predictions, *y.interpolate_values([0.025, 0.975]))
        groups: list[Any] = [
            (TRAINING, clipped == predictions),
            (OUT_OF_RANGE, clipped != predictions),
        ]
        return [
            style._replace(x=rows.y[mask], y=clipped[mask], ids=rows.row_ids[mask])
            for style, mask in groups
        ]

    return ScenePanel(
        x,
        y,
        legend=[(OPTIMUM, translate("perfect")), (OUT_OF_RANGE, translate("off the chart"))],
        note=describe_sampling(dataset),
        id="fit",
        name=translate("Fit"),
        draw_data=lambda scene: [OPTIMUM._replace(x=x.limits, y=y.limits)],
        draw_model=draw_model,
        columns=(-1, None),
        hint=translate("Drag a point sideways. Double-click to remove it."),
    )


def _predict_sample(scene: Scene) -> tuple[IndexedDataset, Array]:
    rows, objective = scene.training.sample, scene.objective
    return rows, objective.compute_predictions(scene.fit.parameters, objective.features(rows.X))
