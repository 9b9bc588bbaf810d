"""The diagnosis of a run, by comparison with the exact optimum."""

from typing import Literal, NamedTuple

import numpy as np

from ..text.caption import Caption, Severity
from ..text.formatting import format_number, format_percent
from ..text.language import join_sentences, translate, translate_plural
from .advice import AdjustableSettings, Advice, advise_on_run
from .convergence import has_converged
from .history import RELATIVE_ROUNDING, History
from .metrics import compute_majority_baseline
from .objective import Objective
from .slowness import explain_slow_descent

type Status = Literal["converged", "descending", "oscillating", "diverged"]

UNDERFITTING_COST_RATIO = 0.95  # the minimum cost over that of the best constant model


class Verdict(NamedTuple):
    status: Status
    severity: Severity
    headline: str
    facts: str
    advice: Advice

    def build_caption(self, *notes: str) -> Caption:
        detail = join_sentences(self.facts, str(self.advice))
        return Caption(self.severity, self.headline, detail, notes)

    def __repr__(self) -> str:
        return repr(self.build_caption())


def diagnose_run(
    history: History, adjustable: AdjustableSettings, *, uses_solver: bool = False
) -> Verdict:
    """Return the verdict on `history`, with advice that names only `adjustable` settings.

    `uses_solver` is whether the fit takes w and b from the exact solver, and not the last step.
    """
    verdict = _diagnose_descent(history, adjustable, uses_solver)
    if not history.gradient_error:
        return verdict
    return Verdict(
        verdict.status,
        "error",
        translate("Your gradient is wrong"),
        join_sentences(
            history.gradient_error,
            translate("With it, the cost is {cost}.", **_format_figures(history)),
        ),
        Advice(translate("Correct it before you change α."), {}),
    )


def describe_cost_gap(objective: Objective, lam: float, cost: float) -> str:
    """Return a sentence on the difference between `cost` and the minimum, if there is one."""
    _, min_cost, is_attained = objective.find_optimum(lam)
    if not is_attained:
        return (
            translate("The classes separate in part, so there is no minimum.")
            if min_cost
            else translate("The classes separate, so there is no minimum.")
        )
    gap, minimum = format_number(max(cost - min_cost, 0), 2), _format_cost(objective, min_cost)
    return translate("That is {gap} above the minimum, {minimum}.", gap=gap, minimum=minimum)


def _diagnose_descent(
    history: History, adjustable: AdjustableSettings, uses_solver: bool
) -> Verdict:
    figures = _format_figures(history)
    if history.has_diverged:
        facts, advice = _describe_divergence(history, figures), advise_on_run(history, adjustable)
        return Verdict("diverged", "error", translate("Diverged"), facts, advice)
    if has_converged(history):
        facts = (
            translate("after {steps} the cost is {cost}, the minimum.", **figures)
            if figures["cost"] == figures["minimum"]
            else translate("after {steps} the cost is {cost}. The minimum is {minimum}.", **figures)
        )
        return _diagnose_optimum(history, translate("Converged"), facts)
    if uses_solver and history.optimum.attained:
        has_classes = history.objective.dataset.has_classes
        facts = translate(
            "the cost is {minimum}, the minimum. Gradient descent had not converged after {steps}, "
            "so w and b come from {solver}.",
            solver=translate("Newton's method") if has_classes else translate("least squares"),
            **figures,
        )
        return _diagnose_optimum(
            history, translate("Solved exactly"), facts, explain_slow_descent(history)
        )
    facts = join_sentences(
        translate("after {steps} the cost is {cost}.", **figures),
        describe_cost_gap(history.objective, history.lam, history.cost),
        translate("Descent ran out of steps, so w and b come from Newton's method.")
        if uses_solver
        else "",
    )
    advice = advise_on_run(history, adjustable)
    if history.is_oscillating:
        return Verdict("oscillating", "warning", translate("Oscillating"), facts, advice)
    return Verdict("descending", "info", translate("Still descending"), facts, advice)


def _diagnose_optimum(history: History, headline: str, *facts: str) -> Verdict:
    """Return a "converged" verdict, which warns if the optimum underfits or is not unique."""
    objective, optimum, warnings = history.objective, history.optimum, []
    if objective.dataset.has_classes:
        accuracy = np.mean(
            (objective.compute_predictions(optimum.parameters) >= 0.5) == objective.y
        )
        baseline = compute_majority_baseline(objective.y)
        # With a rare class, a good model can match the baseline's labels, but not its cost.
        is_near_baseline = optimum.cost > UNDERFITTING_COST_RATIO * objective.baseline_cost
        if is_near_baseline and accuracy <= baseline + RELATIVE_ROUNDING:
            warnings.append(
                translate(
                    "The model underfits: its accuracy is {accuracy}, and always predicting the "
                    "larger class gives {baseline}.",
                    accuracy=format_percent(accuracy),
                    baseline=format_percent(baseline),
                )
            )
    if history.lam == 0 and objective.rank < objective.n:
        warnings.append(
            translate("The weights are not unique: a term is constant, or others determine it.")
        )
    advice = Advice(join_sentences(*warnings), {})
    return Verdict(
        "converged", "warning" if warnings else "success", headline, join_sentences(*facts), advice
    )


def _describe_divergence(history: History, figures: dict[str, str]) -> str:
    if not history.divergence_step:
        return translate(
            "the cost went from {first} to {cost} in {steps}, and is rising.", **figures
        )
    if history.divergence_step > history.steps:
        return translate("the cost overflowed at step {step:,}.", step=history.divergence_step)
    return translate(
        "the cost went from {first} to {cost} in {steps}, so descent was stopped.", **figures
    )


def _format_figures(history: History) -> dict[str, str]:
    return {
        "steps": translate_plural("{count:,} step", "{count:,} steps", history.steps),
        "first": _format_cost(history.objective, history.initial_cost),
        "cost": _format_cost(history.objective, history.cost),
        "minimum": _format_cost(history.objective, history.optimum.cost),
    }


def _format_cost(objective: Objective, cost: float) -> str:
    """Format `cost`, as 0 if it is within the rounding error of a perfect fit."""
    tolerance = RELATIVE_ROUNDING * objective.baseline_cost + objective.rounding_error**2
    return format_number(0 if cost <= tolerance else cost)
