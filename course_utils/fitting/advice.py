"""Advice on a run that has not converged: settings with which it is predicted to converge."""

from collections.abc import Collection
from itertools import product
from typing import Any, NamedTuple

from ..text.formatting import format_number, generate_round_values, round_down
from ..text.language import join_sentences, translate
from ..text.settings import format_settings
from .convergence import predict_convergence
from .history import History
from .objective import MAX_AXIS_RATIO, Objective

MAX_SLIDER_ITERATIONS = 10_000

type SettingChanges = dict[str, Any]


class AdjustableSettings(NamedTuple):
    """Advice may change α, raise the iterations up to a limit, and change any of `names`."""

    names: Collection[str] = ("lam", "scaling")
    max_iterations: int = MAX_SLIDER_ITERATIONS


class Advice(NamedTuple):
    reason: str
    changes: SettingChanges

    def __str__(self) -> str:
        suggestion = translate("Try {changes}.", changes=format_settings(self.changes))
        return join_sentences(self.reason, suggestion if self.changes else "")


def advise_on_run(history: History, adjustable: AdjustableSettings) -> Advice:
    """Return changes that make `history` converge or, if there are none, that lower its cost.

    λ changes the model, so it is changed only if no α and no number of iterations is enough.
    """
    objective, lam = history.objective, history.lam
    changes, will_converge = suggest_descent_settings(history, objective, lam, adjustable)
    if (
        "scaling" in adjustable.names
        and objective.should_use_z_scores(lam)
        and (objective.compute_contour_axes(lam)[0] > 3 * MAX_AXIS_RATIO or not will_converge)
    ):
        objective = objective.z_scored
        changes, will_converge = suggest_descent_settings(history, objective, lam, adjustable)
    if "lam" in adjustable.names and not will_converge:
        changes = _suggest_penalty(history, objective, adjustable) or changes
    if objective is not history.objective:
        changes = {"scaling": "zscore"} | changes
    if history.is_overshooting:
        return Advice(_explain_overshoot(history), changes)
    if not history.optimum.attained:  # more steps alone would not converge
        reason = translate("Without a penalty, the weights grow without limit.")
        return Advice(reason, changes if "lam" in changes else {})
    if "scaling" in changes:
        return Advice(translate("The contours are very long and thin."), changes)
    if not will_converge:
        reason = translate(
            "Here descent needs more than the limit of {count:,} steps.",
            count=adjustable.max_iterations,
        )
        return Advice(reason, changes)
    is_too_small = changes.get("alpha", 0) > 2 * history.alpha
    return Advice(translate("The steps are short.") if is_too_small else "", changes)


def suggest_descent_settings(
    history: History, objective: Objective, lam: float, adjustable: AdjustableSettings
) -> tuple[SettingChanges, bool]:
    """Return changes to α and the iterations, and whether they are predicted to converge.

    They are the first candidates that reach the optimum, or else those that best approach it.
    """
    is_same_cost = objective is history.objective and lam == history.lam
    limit = objective.compute_max_stable_alpha(lam)
    is_too_large = history.is_overshooting if is_same_cost else history.alpha > 0.8 * limit
    alphas = [] if is_too_large or history.alpha < limit / 4 else [history.alpha]
    # Up to half the limit no direction overshoots; nearer to it, descent is faster.
    alphas += [generate_round_values(limit / 10, share * limit)[-1] for share in (0.5, 0.9)]
    maximum = adjustable.max_iterations
    rounded = [*map(int, generate_round_values(100, maximum, mantissas=(1,))), maximum]
    counts = [history.requested_steps, *(n for n in rounded if n > history.requested_steps)]
    candidates = {
        (alpha, steps): ({"alpha": alpha} if alpha != history.alpha else {})
        | ({"iterations": steps} if steps != history.requested_steps else {})
        for alpha, steps in product(alphas, counts)
    }
    start = history.path[0] if objective is history.objective else 0
    safety_factor = 2 if objective.dataset.has_classes else 1  # the prediction is approximate
    for (alpha, steps), changes in candidates.items():
        is_new_run = changes or not is_same_cost
        if is_new_run and predict_convergence(objective, lam, start, alpha, steps // safety_factor):
            return changes, True
    return candidates[max(candidates)], False


def _suggest_penalty(
    history: History, objective: Objective, adjustable: AdjustableSettings
) -> SettingChanges:
    """Return the smallest of a few values of λ that lets descent converge, with its settings."""
    min_lam = max(1, objective.m / 1000)
    for lam in generate_round_values(min_lam, 100 * min_lam, mantissas=(1,)):
        changes, will_converge = suggest_descent_settings(history, objective, lam, adjustable)
        if will_converge:
            return {"lam": lam} | changes
    return {}


def _explain_overshoot(history: History) -> str:
    objective, alpha = history.objective, history.alpha
    limit = objective.compute_max_stable_alpha(history.lam)
    shrinkage, limit_text = alpha * history.lam / objective.m, format_number(round_down(limit, 3))
    if shrinkage >= 1 and not objective.is_divergent_alpha(alpha, 0):
        return translate(
            "With αλ/m = {shrinkage}, the penalty moves w past 0.",
            shrinkage=format_number(shrinkage, 3),
        )
    if alpha < limit:
        return translate("Each step overshoots the minimum.")
    if objective.dataset.has_classes:
        return translate("The steps are too long; any α up to {limit} is safe.", limit=limit_text)
    return translate(
        "The steps are too long; the largest α that works is {limit}.", limit=limit_text
    )
