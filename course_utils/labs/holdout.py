"""What `ridge` and `overfitting` share: held-out rows, their controls, and the panels over λ."""

from collections.abc import Callable, Sequence
from functools import partial

from ..features import validation_split
from ..fitting.objective import Objective
from ..graphics.axes import Axis
from ..graphics.panel import layout_panels
from ..inputs import arguments
from ..panels import regularization
from ..panels.cost_curve import create_cost_panel
from ..panels.scene import Scene, ScenePanel, cache_by_objective
from ..text.formatting import generate_round_values
from ..text.language import translate
from . import controls
from .engine.control import Control
from .engine.frame import Report, describe_descent
from .engine.lab import Lab
from .engine.run_cache import RunCache
from .preparation import get_objective
from .remedies import diagnose_generalization

MIN_ROW_COUNT = 8
MAX_SEED = 2**32 - 1


class Holdout:
    """Trains on up to half of the rows, and validates on the other half.

    The lab opens at `degree`, with the slider position for `rows` that is nearest to `row_count`.
    """

    def __init__(self, runs: RunCache, degree: int, row_count: float) -> None:
        dataset, m = runs.dataset, len(runs.dataset.y)
        if m < MIN_ROW_COUNT:
            raise ValueError(
                translate(
                    "Validation needs at least {least} rows, but X has {rows}.",
                    least=MIN_ROW_COUNT,
                    rows=m,
                )
            )
        self._runs = runs
        self._max_rows = len(validation_split(m, dataset.y if dataset.has_classes else None)[0])
        round_sizes = generate_round_values(min(10, m // 4 + 2), self._max_rows)
        sizes = sorted({*map(int, round_sizes), self._max_rows})
        row_count = min(sizes, key=lambda size: abs(size - row_count))
        self.objective: Objective = get_objective(runs, degree=degree, rows=row_count)
        self._controls = [
            Control(
                "degree",
                degree,
                arguments.validate_degree,
                range(1, degree + 1),
                max_typed=controls.MAX_TYPED_DEGREE,
            ),
            Control(
                "rows",
                row_count,
                partial(arguments.validate_integer, "rows", 2, self._max_rows),
                sizes,
            ),
            Control(
                "seed",
                0,
                partial(arguments.validate_integer, "seed", 0, MAX_SEED),
                button=lambda seed: (translate("New sample"), (seed + 1) % MAX_SEED),
            ),
        ]

    def create_lab(
        self,
        name: str,
        descent_controls: Sequence[Control],
        model_panel: ScenePanel,
        score_axis: Axis,
        format_scores: Callable[[Scene, float, float], str],
    ) -> Lab:
        """`descent_controls` starts with α. `format_scores` words the two scores of a scene."""
        lam = controls.create_penalty_control(self.objective, descent_controls[0].default)
        get_path = cache_by_objective(partial(regularization.compute_path, lams=lam.options[1:]))
        x = regularization.create_lambda_axis(lam.options[1:])
        panels = [
            model_panel,
            regularization.create_score_panel(x, score_axis, get_path),
            regularization.create_weight_panel(x, self.objective.target_scale or 1, get_path),
            create_cost_panel(self.objective, is_narrow=True),
        ]

        def describe_scene(scene: Scene) -> Report:
            training, validation = regularization.compute_scores(scene, scene.fit.parameters)
            verdict = diagnose_generalization(scene, get_path(scene), self._runs, self._max_rows)
            summary = format_scores(scene, training, validation)
            return describe_descent(
                scene, summary, verdict, training=training, validation=validation
            )

        lab_controls = [lam, *self._controls, *descent_controls]
        panels = layout_panels(panels, [335, 230, 180, 195])
        return Lab(name, self._runs, lab_controls, panels, describe_scene)
