"""Diagnosis of overfitting and underfitting on held-out rows, and the choice of a remedy."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..arrays import Array
from ..fitting.advice import AdjustableSettings, Advice, SettingChanges, suggest_descent_settings
from ..fitting.verdict import Verdict, diagnose_run
from ..panels.regularization import RegularizationPath, compute_scores
from ..panels.scene import Scene
from ..text.language import translate
from .engine.run_cache import RunCache
from .engine.state import LabState


def diagnose_generalization(
    scene: Scene, path: RegularizationPath, runs: RunCache, max_rows: int
) -> Verdict:
    """Return the verdict on the scene's run, with a remedy if the model overfits or underfits."""
    history = scene.fit.history
    lam, rows, degree = (scene.settings[name] for name in ("lam", "rows", "degree"))
    training, validation = _compute_errors(scene, scene.fit.parameters)
    path_errors = _convert_to_errors(scene, path.scores[1])
    best_lam = path.lams[::-1][path_errors[::-1].argmin()]  # the largest among ties
    # With a smaller penalty, descent could stop far from the optimum that was scored.
    penalty = {} if lam >= 1 else {"lam": 1}
    is_overfitted = validation > 1.5 * training + 0.05 * scene.objective.target_scale
    if is_overfitted and not (history.has_diverged or history.gradient_error):
        remedies = [
            {"lam": best_lam} if best_lam > lam else {},
            {"rows": min(max_rows, 10 * rows), **penalty} if rows < max_rows else {},
            {"degree": min(2, degree - 1), **penalty} if degree > 1 else {},
        ]
        changes = _choose_remedy(scene, runs, remedies, max_error=0.93 * validation)
        reason = (
            translate("The model overfits.")
            if changes
            else translate("The model overfits, but the usual remedies gain little on these rows.")
        )
        verdict = diagnose_run(history, AdjustableSettings(names=()))  # its advice is replaced
        return verdict._replace(severity="warning", advice=Advice(reason, changes))
    verdict = diagnose_run(history, AdjustableSettings(scene.settings))
    remedies = [
        {"lam": best_lam} if best_lam < lam else {},
        {"degree": 2, **penalty} if degree == 1 else {},
    ]
    if verdict.status == "converged" and (
        changes := _choose_remedy(scene, runs, remedies, max_error=0.75 * validation)
    ):
        advice = Advice(translate("The model underfits."), changes)
        return verdict._replace(severity="warning", advice=advice)
    return verdict


def _choose_remedy(
    scene: Scene, runs: RunCache, remedies: Iterable[SettingChanges], max_error: float
) -> SettingChanges:
    """Return the first remedy whose optimum beats both `max_error` and the baseline.

    If none beats the baseline, return the first that beats `max_error`, or no change.
    """
    constant = scene.training.y.mean() - 0.5 * scene.training.has_classes
    baseline = _compute_errors(scene, np.append(np.zeros(scene.objective.n), constant))[1]
    fallback: SettingChanges = {}
    for changes in filter(None, remedies):
        candidate = runs.prepare_scene(LabState({**scene.settings, **changes}, scene.edits))
        objective, lam = candidate.objective, candidate.settings["lam"]
        error = _compute_errors(candidate, objective.find_optimum(lam).parameters)[1]
        if error < max_error:
            history = scene.fit.history
            changes |= suggest_descent_settings(history, objective, lam, AdjustableSettings())[0]
            if error < 0.8 * baseline:
                return changes
            fallback = fallback or changes
    return fallback


def _convert_to_errors(scene: Scene, scores: Any) -> Any:
    return 1 - scores if scene.training.has_classes else scores


def _compute_errors(scene: Scene, parameters: Array) -> Array:
    return _convert_to_errors(scene, compute_scores(scene, parameters))
