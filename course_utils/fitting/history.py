"""The record of one gradient descent run."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Array, Indices
from ..inputs import limits
from ..inputs.user_gradient import describe_gradient_mismatch
from ..text.language import translate
from ..text.progress import report_progress
from .objective import Objective, Optimum
from .solvers import list_blocks
from .steps import compute_steps

RELATIVE_ROUNDING = 1e-12
DIVERGENCE_FACTOR = 1000  # a run stops when its cost exceeds this multiple of the initial cost
COST_BLOCK_STEPS = 256  # also bounds the steps that are wasted after divergence
COST_BLOCK_CELLS = 5_000_000  # steps × rows, between two progress reports


@dataclass(frozen=True)
class History:
    """An immutable run. Its methods return new histories.

    Attributes
    ----------
    path : shape (steps + 1, n + 1); [w, b] on the scaled terms, at the start and after each step.
    cost_cache : shape (steps + 1,); the penalised cost at each row of `path`. In a stable run it
        is NaN until `compute_costs` needs it.
    requested_steps : more than `steps` if the run diverged first.
    divergence_step : the step whose cost passed the limit or overflowed, or None.
    gradient_error : how the user's gradient differs from the true one, or "".
    """

    objective: Objective
    alpha: float
    lam: float
    path: Array
    cost_cache: Array
    requested_steps: int = 0
    divergence_step: int | None = None
    gradient_error: str = ""

    @classmethod
    def create(
        cls, objective: Objective, alpha: float, lam: float, start: Array | None = None
    ) -> Self:
        """Return a run of 0 steps at `start`, which is [w, b] on the scaled terms, or at zero."""
        path = np.array([np.zeros(objective.n + 1) if start is None else start], float)
        return cls(objective, alpha, lam, path, objective.compute_costs(path, lam))

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def optimum(self) -> Optimum:
        return self.objective.find_optimum(self.lam)

    @property
    def initial_cost(self) -> float:
        return self.cost_cache[0]

    @cached_property
    def cost(self) -> float:
        """The cost after the last step."""
        return self.compute_costs(np.array([self.steps]))[0]

    @property
    def is_stable(self) -> bool:
        """Whether every step is certain to lower the cost."""
        objective = self.objective
        limit = objective.compute_max_stable_alpha(self.lam)
        return objective.user_gradient is None and self.alpha < limit

    @cached_property
    def has_diverged(self) -> bool:
        """Whether the run was stopped, or its cost is rising at an α that cannot recover."""
        return bool(self.divergence_step) or (
            self.has_cost_increase(1) and self.objective.is_divergent_alpha(self.alpha, self.lam)
        )

    @cached_property
    def is_oscillating(self) -> bool:
        """Whether the cost rose recently, or the last step reversed the previous one."""
        updates = np.diff(self.path[-3:], axis=0)
        has_reversed = (
            len(updates) == 2
            and updates[0] @ updates[1] < 0
            # At a smaller α, only rounding can reverse a step.
            and self.alpha > self.objective.compute_max_stable_alpha(self.lam) / 2
        )
        return bool(has_reversed) or self.has_cost_increase(min(50, 1 + self.steps // 4))

    @property
    def is_overshooting(self) -> bool:
        """Whether α is too large. That need not show as oscillation after one long step."""
        has_no_gain = self.steps < 2 or self.cost > self.initial_cost
        return (
            self.has_diverged
            or self.is_oscillating
            or (has_no_gain and self.alpha > self.objective.compute_max_stable_alpha(self.lam))
        )

    def compute_costs(self, steps: Indices) -> Array:
        """Return the cost after each of `steps` steps. A lab draws only a few of them."""
        missing = steps[np.isnan(self.cost_cache[steps])]
        block_steps = min(
            COST_BLOCK_STEPS, 1 + COST_BLOCK_CELLS // len(self.objective.loss_rows[1])
        )
        for block in list_blocks(len(missing), block_steps):
            rows = missing[block]
            report_progress(translate("step {step:,}", step=rows[0]))
            self.cost_cache[rows] = self.objective.compute_costs(self.path[rows], self.lam)
        return self.cost_cache[steps]

    def has_cost_increase(self, step_count: int) -> bool:
        """Return whether any of the last `step_count` steps raised the cost beyond rounding."""
        if self.is_stable:
            return False
        error = self.objective.rounding_error
        tolerance = error * (error + np.sqrt(2 * self.cost)) + RELATIVE_ROUNDING * self.cost
        return bool(np.any(np.diff(self.cost_cache[-step_count - 1 :]) > tolerance))

    def check_gradient(self) -> Self:
        """Return this run with `gradient_error` set from the user's gradient, if there is one."""
        objective = self.objective
        error = objective.user_gradient and describe_gradient_mismatch(
            objective.user_gradient, objective.family.gradient, objective.X, objective.y
        )
        return replace(self, gradient_error=error or "")

    def truncate_to(self, steps: int) -> Self:
        """Return the run as it would be if only `steps` steps had been requested."""
        if self.divergence_step and steps >= self.divergence_step:
            return replace(self, requested_steps=steps)
        return replace(
            self,
            path=self.path[: steps + 1],
            cost_cache=self.cost_cache[: steps + 1],
            requested_steps=steps,
            divergence_step=None,
        )

    @np.errstate(all="ignore")  # overflow is detected in the costs
    def extend_to(self, steps: int) -> Self:
        """Return the run continued to `steps` steps, or until it diverges."""
        if steps <= self.steps or self.divergence_step:
            return self
        objective, length, divergence_step = self.objective, len(self.path), None
        limits.require_within_limit(
            steps * objective.n,
            limits.ITERATIONS_BY_TERMS,
            translate("iterations × terms"),
            translate("Scaled features need far fewer steps."),
        )
        path, costs = np.empty((steps + 1, objective.n + 1)), np.full(steps + 1, np.nan)
        path[:length], costs[:length] = self.path, self.cost_cache
        max_cost = DIVERGENCE_FACTOR * max(costs[0], objective.cost_at_zero)
        while length <= steps and not divergence_step:
            report_progress(translate("step {step:,}", step=length))
            count = min(steps + 1 - length, steps if self.is_stable else COST_BLOCK_STEPS)
            rows = compute_steps(objective, path[:length], self.alpha, self.lam, count)
            block = slice(length, length := length + len(rows))
            path[block] = rows
            if self.is_stable:
                continue
            costs[block] = objective.compute_costs(rows, self.lam)
            if not (is_bounded := costs[block] <= max_cost).all():
                divergence_step = block.start + int(is_bounded.argmin())
                length = divergence_step + int(np.isfinite(costs[divergence_step]))
        return replace(
            self,
            path=path[:length],
            cost_cache=costs[:length],
            requested_steps=steps,
            divergence_step=divergence_step,
        )
