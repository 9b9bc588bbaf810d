"""The controls that labs share. Slider ranges come from the data, and their positions are round."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from ..fitting.advice import MAX_SLIDER_ITERATIONS
from ..fitting.objective import Objective
from ..inputs import arguments, limits
from ..text.formatting import format_list, generate_round_values, round_down
from ..text.language import translate
from .engine.control import Control

MAX_TYPED_ITERATIONS, MAX_TYPED_DEGREE = 100_000, 20
DIVERGENT_ALPHAS = (100.0, 1000.0, 10_000.0, 100_000.0)  # the log loss diverges only at a huge α
FINE_MANTISSAS = (
    1,
    1.1,
    1.2,
    1.3,
    1.4,
    1.5,
    1.6,
    1.8,
    2,
    2.2,
    2.5,
    2.8,
    3,
    3.5,
    4,
    4.5,
    5,
    5.5,
    6,
    7,
    8,
    9,
)


def create_alpha_control(
    stable_limits: Sequence[float], target: float, extra_options: Iterable[float] = ()
) -> Control:
    """α from far below to above all `stable_limits`, with a position on each side of the first.

    The default is the round value nearest to `target`.
    """
    below = round_down(stable_limits[0], 2)
    above = float(f"{below + 10 ** (math.floor(math.log10(below)) - 1):.2g}")
    values = generate_round_values(min(stable_limits) / 1000, max(stable_limits) * 5)
    default = min(values, key=lambda value: abs(math.log(value / target)))
    options = sorted({*values, below, above, *extra_options})
    return Control("alpha", default, arguments.validate_learning_rate, options)


def create_iterations_control(default: int, is_playable: bool = False) -> Control:
    options = [
        *range(20),
        *map(int, generate_round_values(20, MAX_SLIDER_ITERATIONS, FINE_MANTISSAS)),
    ]
    return Control(
        "iterations",
        default,
        arguments.validate_iterations,
        options,
        max_typed=MAX_TYPED_ITERATIONS,
        is_playable=is_playable,
    )


def create_penalty_control(objective: Objective, alpha: float, multiplier: float = 1) -> Control:
    """λ from 0 to `multiplier` times the largest value that is stable at `alpha`."""
    top = multiplier * objective.m * (2 / alpha - 2 / objective.compute_max_stable_alpha(0))
    return Control(
        "lam", 0, arguments.validate_penalty, [0, *generate_round_values(top / 20_000, top)]
    )


def create_parameter_control(name: str, centre: float, radius: float, fallback: float) -> Control:
    """w or b within `radius` of `centre`. The default is 0 if in range, or else near `fallback`."""
    radius = max(radius, 1e-11 * abs(centre))
    step = generate_round_values(radius / 100, radius / 30, (1, 2, 5))[-1]
    multiples = range(round((centre - radius) / step), round((centre + radius) / step) + 1)
    options = [float(f"{multiple * step:.15g}") for multiple in multiples]
    default = 0.0 if 0 in options else min(options, key=lambda option: abs(option - fallback))
    limit = limits.MAX_MAGNITUDE
    return Control(name, default, partial(arguments.validate_range, name, -limit, limit), options)


def create_toggle_control(name: str, labels: dict[Any, str]) -> Control:
    """A button that alternates between two display values. `labels` has its label at each."""
    values = list(labels)

    def validate_value(value: Any) -> Any:
        if isinstance(value, str | int | float) and value in values:
            return values[values.index(value)]
        raise ValueError(
            translate(
                "{name} must be one of {values}, not {value!r}.",
                name=name,
                values=format_list(values),
                value=value,
            )
        )

    return Control(
        name,
        values[0],
        validate_value,
        button=lambda value: (labels[value], values[1 - values.index(value)]),
        is_display=True,
    )


def create_class_control() -> Control:
    """The class of the next point that a double-click adds."""
    return create_toggle_control(
        "new_class", {1: translate("New point: ●"), 0: translate("New point: ▲")}
    )


def create_pair_control(
    name: str, default: tuple[float, float], is_display: bool = False
) -> Control:
    """Two numbers that a drag sets."""

    def validate_pair(value: Any) -> tuple[float, float]:
        try:
            first, second = arguments.validate_start(value, 1)
        except ValueError:
            raise ValueError(
                translate(
                    "{name} must be a pair of finite numbers, not {value!r}.",
                    name=name,
                    value=value,
                )
            ) from None
        return first.item(), second

    return Control(name, default, validate_pair, is_display=is_display)


def create_view_controls() -> list[Control]:
    """The choice of contours or surface, and the surface's (azimuth, elevation) in degrees."""
    return [
        create_toggle_control(
            "view", {"contours": translate("3-D view"), "surface": translate("Contour view")}
        ),
        create_pair_control("rotation", (335.0, 28.0), is_display=True),
    ]
