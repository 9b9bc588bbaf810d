"""From a lab's state to a scene: the edited rows, their objective and a run of descent."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from ...arrays import Array, Gradient
from ...features import is_constant, validation_split
from ...fitting.fit import Fit, LogisticFit
from ...fitting.history import History
from ...fitting.objective import Objective
from ...inputs import Dataset, limits
from ...inputs.user_gradient import sample_gradient
from ...panels.scene import IndexedDataset, Scene
from ...text.language import translate
from .state import Edits, LabState

# The settings that determine the rows and their features, with their defaults.
DATA_SETTINGS = {"scaling": "zscore", "degree": 1, "rows": None, "seed": 0}


class RunCache:
    """Keeps the latest objective and run, since fewer iterations are a prefix of that run.

    `scaling` applies unless the state has a setting of that name. A state with a `rows` setting
    trains on that many of the original rows and on every added row, and holds out half.
    """

    def __init__(
        self, dataset: Dataset, gradient: Gradient | None = None, scaling: str = "zscore"
    ) -> None:
        self.dataset, self.gradient, self.scaling = dataset, gradient, scaling
        self._original_rows = IndexedDataset.from_dataset(dataset)
        self.clear_cache()

    def clear_cache(self) -> None:
        self._latest_run: tuple[object, History] | None = None
        self._get_scene = lru_cache(maxsize=4)(self._create_scene)
        labels = self.dataset.y if self.dataset.has_classes else None
        self._get_split = lru_cache(maxsize=1)(
            partial(validation_split, len(self.dataset.y), labels)
        )

    def apply_edits(self, edits: Edits) -> IndexedDataset:
        """Return the rows after `edits`: the remaining originals in order, then the added rows."""
        rows = self._original_rows
        if not edits:
            return rows
        padding = max(0, edits[-1][0] + 1 - len(rows.y))
        table = np.pad(
            np.column_stack([rows.X, rows.y, rows.priorities]),
            [(0, padding), (0, 0)],
            constant_values=np.nan,
        )
        for row_id, row in edits:
            table[row_id] = (*row, -1) if row else np.nan  # an edited row is always drawn
        row_ids = np.flatnonzero(~np.isnan(table[:, 0]))
        table = np.asfortranarray(table[row_ids])
        return replace(
            rows, X=table[:, :-2], y=table[:, -2], priorities=table[:, -1], row_ids=row_ids
        )

    def prepare_scene(self, state: LabState) -> Scene:
        """Return the scene of `state` without its fit, or raise ValueError if there can be none."""
        defaults = DATA_SETTINGS | {"scaling": self.scaling}
        key = (state.settings.get(name, default) for name, default in defaults.items())
        return self._get_scene(state.edits, *key)._replace(settings=state.settings)

    def fit_scene(self, state: LabState) -> Scene:
        scene = self.prepare_scene(state)
        history = self.run_descent(scene.objective, scene.settings)
        return scene._replace(fit=(LogisticFit if self.dataset.has_classes else Fit)(history))

    def run_descent(self, objective: Objective, settings: Mapping[str, Any]) -> History:
        alpha, lam = (
            settings.get("alpha") or objective.compute_max_stable_alpha(0) / 2,
            settings.get("lam", 0),
        )
        start, iterations = _get_start(objective, settings), settings.get("iterations", 0)
        key = objective, alpha, lam, start.tobytes(), _fingerprint_gradient(objective)
        if self._latest_run and self._latest_run[0] == key:
            history = self._latest_run[1].extend_to(iterations)
        else:
            history = (
                History.create(objective, alpha, lam, start).extend_to(iterations).check_gradient()
            )
        self._latest_run = key, history
        return history.truncate_to(iterations)

    def get_stale_gradient_warnings(self) -> list[str]:
        """Return a note if the caller has redefined `gradient` since the lab was created."""
        name = getattr(self.gradient, "__qualname__", "")
        latest = getattr(self.gradient, "__globals__", {}).get(name, self.gradient)
        if getattr(latest, "__code__", None) == getattr(self.gradient, "__code__", None):
            return []
        return [
            translate("This lab still uses your old {name}. Run the lab's cell again.", name=name)
        ]

    def _create_scene(
        self, edits: Edits, scaling: str, degree: int, row_count: int | None, seed: int
    ) -> Scene:
        training = rows = self.apply_edits(edits)
        validation = rows.select_rows(np.s_[:0])
        if row_count:
            training_ids, validation_ids = self._get_split(seed)
            is_added = rows.row_ids >= len(self.dataset.y)
            training = rows.select_rows(np.isin(rows.row_ids, training_ids[:row_count]) | is_added)
            validation = rows.select_rows(np.isin(rows.row_ids, validation_ids))
            if not len(validation.y):
                raise ValueError(translate("Validation needs at least one row."))
        if len(training.y) < 2 or is_constant(training.X).all():
            raise ValueError(translate("Training needs at least two rows with different features."))
        if training.has_classes and training.y.min() == training.y.max():
            raise ValueError(translate("Training needs a row of each class."))
        objective = Objective(training, scaling, degree, self.gradient)
        with np.errstate(all="ignore"):
            terms = objective.features(validation.X)
        if not np.abs(terms).max(initial=0) <= limits.MAX_MAGNITUDE:
            raise ValueError(
                translate(
                    "A value of X is so far from the rest that degree {degree} overflows.",
                    degree=degree,
                )
            )
        return Scene(objective, training, validation, terms, edits, {}, None)  # type: ignore[arg-type]


def _get_start(objective: Objective, settings: Mapping[str, Any]) -> Array:
    """Return [w, b] for the scaled features: from sliders, from a raw `start`, or zeros."""
    if "w" in settings:
        return np.array([settings["w"], settings["b"]])
    w, b = settings.get("start", (0, 0))
    return np.append(*objective.features.terms.scale_parameters(np.full(objective.n, w), b))


def _fingerprint_gradient(objective: Objective) -> object:
    """Return a value that changes with the user's gradient, or with any function that it calls."""
    if not objective.user_gradient:
        return None
    with suppress(Exception):  # descent raises the same error, and shows what was printed
        return sample_gradient(objective.user_gradient, objective.X, objective.y).tobytes()
    return object()
