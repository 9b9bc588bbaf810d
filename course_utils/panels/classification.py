"""Panels for two classes over two features: the rows, and the decision boundary."""

from dataclasses import replace
from typing import Any

import numpy as np
from contourpy import contour_generator

from ..arrays import Array
from ..fitting.fit import compute_output
from ..fitting.metrics import compute_logit
from ..graphics.axes import FONT_SIZE, create_axis
from ..graphics.marks import BLACK, BLUE, ORANGE, Line, Mark, Region, create_markers
from ..graphics.text_layout import abbreviate_labels
from ..inputs import Dataset
from ..text.language import translate
from .scene import (
    IndexedDataset,
    Scene,
    ScenePanel,
    cache_by_objective,
    describe_sampling,
    describe_skew,
)

CLASS_STYLES = [create_markers([], [], ORANGE, "^", 7.5), create_markers([], [], BLUE, "o", 6.5)]
MISTAKE = create_markers([], [], BLACK, size=13, is_hollow=True)
# Translucent bands accumulate beyond these probabilities, and leave 0.4 to 0.6 blank.
BANDS = [
    *((ORANGE, -np.inf, compute_logit(probability)) for probability in (0.05, 0.2, 0.4)),
    *((BLUE, compute_logit(probability), np.inf) for probability in (0.6, 0.8, 0.95)),
]
GRID_SIZE = 61


def format_class_names(dataset: Dataset) -> list[str]:
    return [
        dataset.get_title(label)
        if isinstance(label, str)
        else f"{dataset.get_title(dataset.target)} = {label}"
        for label in dataset.classes
    ]


def create_class_panel(dataset: Dataset) -> ScenePanel:
    """The rows of both classes. Validation rows are small and hollow."""
    x, y = (create_axis(dataset.format_label(dataset.names[j]), dataset.X[:, j]) for j in (0, 1))
    labels = abbreviate_labels(format_class_names(dataset), 260, FONT_SIZE, 1)
    return ScenePanel(
        x,
        y,
        legend=list(zip(CLASS_STYLES, labels, strict=True))[::-1],
        note=describe_sampling(dataset),
        id="fit",
        name=translate("Boundary"),
        draw_data=lambda scene: [
            *_draw_rows(scene.validation.sample, size=4, is_hollow=True),
            *_draw_rows(scene.training.sample),
        ],
        columns=(0, 1),
        hint=translate("Drag a point. Double-click to add or remove one."),
    )


def create_boundary_panel(dataset: Dataset, has_validation: bool = False) -> ScenePanel:
    """The boundary at the scene's threshold, over the shaded probabilities."""
    panel = create_class_panel(dataset)

    @cache_by_objective
    def build_grid(scene: Scene) -> tuple[Array, Array, Array]:
        features = scene.objective.features
        is_planar = features.degree == 1 and not describe_skew(panel)
        fractions = np.linspace(0, 1, 3 if is_planar else GRID_SIZE)
        x1, x2 = np.meshgrid(*(axis.interpolate_values(fractions) for axis in (panel.x, panel.y)))
        return x1, x2, features(np.array([x1.ravel(), x2.ravel()]).T)

    def draw_model(scene: Scene) -> list[Mark]:
        x1, x2, terms = build_grid(scene)
        z = compute_output(scene.fit, terms).reshape(x1.shape)
        level = compute_logit(scene.settings.get("threshold", 0.5))
        marks = _draw_bands(x1[::2, ::2], x2[::2, ::2], z[::2, ::2])  # half the detail is enough
        generator: Any = contour_generator(x1, x2, z, line_type="ChunkCombinedNan")
        if (points := generator.lines(level)[0][0]) is not None:
            marks.append(Line(points[:, 0], points[:, 1], BLACK, is_pinnable=True))
        if not has_validation:
            rows = scene.training.sample
            is_wrong = (
                compute_output(scene.fit, scene.objective.features(rows.X)) >= level
            ) != rows.y
            marks.append(MISTAKE._replace(x=rows.X[is_wrong, 0], y=rows.X[is_wrong, 1]))
        return marks

    validation = CLASS_STYLES[1]._replace(size=4, is_hollow=True), translate("validation")
    legend = [*panel.legend, validation if has_validation else (MISTAKE, translate("mistake"))]
    return replace(panel, draw_model=draw_model, legend=legend, remark=describe_skew(panel))


def _draw_rows(rows: IndexedDataset, **style: Any) -> list[Line]:
    """Return markers for each class, with the rarer class last so that it is drawn on top."""
    lines = [
        class_style._replace(x=rows.X[mask, 0], y=rows.X[mask, 1], ids=rows.row_ids[mask], **style)
        for class_style, mask in zip(CLASS_STYLES, (rows.y == 0, rows.y == 1), strict=True)
    ]
    return sorted(lines, key=lambda line: -len(line.x))


def _draw_bands(x1: Array, x2: Array, z: Array) -> list[Mark]:
    generator: Any = contour_generator(x1, x2, z, fill_type="ChunkCombinedOffset")
    marks: list[Mark] = []
    for colour, low, high in BANDS:
        (vertices,), (offsets,) = generator.filled(low, high)
        if vertices is not None:
            x, y = np.insert(vertices, offsets[1:-1].astype(int), np.nan, axis=0).T
            marks.append(Region(x, y, colour, 0.052))
    return marks
