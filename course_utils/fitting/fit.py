"""The results of `fit_linear` and `fit_logistic`. Their methods take and return raw units."""

import math
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import linear, logistic
from ..arrays import Array
from ..inputs import limits
from ..inputs.arguments import validate_threshold
from ..inputs.dataset import validate_rows, validate_targets
from ..text.language import translate
from .advice import AdjustableSettings
from .convergence import (
    CONVERGENCE_TOLERANCE,
    compute_step_budget,
    is_near_optimum,
    meets_stopping_criterion,
)
from .equation import format_equation
from .history import History
from .metrics import compute_confusion, compute_logit, compute_rmse
from .slowness import explain_slow_descent
from .verdict import Status, Verdict, diagnose_run

PROBABILITY_TOLERANCE = 0.005
LONG_DESCENT_PENALTY = 1e-5  # the λ/m whose optimum resembles some 30,000 unpenalised steps


class Fit:
    """A fitted linear model.

    Parameters
    ----------
    history : the run of gradient descent.
    requires_optimum : whether to refuse a prediction that is not the optimum's.
    uses_solver : whether w and b are the exact solver's, and not the last step's.

    `parameters` is [w, b] on the scaled terms. `w` and `b` undo the final scaling.
    """

    def __init__(
        self, history: History, *, requires_optimum: bool = False, uses_solver: bool = False
    ) -> None:
        self.history, self.objective = history, history.objective
        self._requires_optimum, self._uses_solver = requires_optimum, uses_solver
        self.parameters = history.optimum.parameters if uses_solver else history.path[-1]
        self.w, self.b = self.objective.features.terms.unscale_parameters(
            self.parameters[:-1], self.parameters[-1]
        )

    @property
    def equation(self) -> str:
        """The model as text. A coefficient whose effect is only rounding error is shown as 0."""
        tolerance, moments = self.objective.rounding_error, self.objective.moments
        effects = np.abs(self.parameters * np.sqrt(np.diag(moments)))[:-1]
        w, b = self.w * (effects > tolerance), self.b * (abs(self.b) > tolerance)
        return format_equation(self.objective, w, b)

    @cached_property
    def costs(self) -> Array:
        """The cost, penalty included, at the start and after each step."""
        return self.history.compute_costs(np.arange(self.history.steps + 1))

    @cached_property
    def verdict(self) -> Verdict:
        adjustable = AdjustableSettings(
            max_iterations=compute_step_budget(self.objective, is_extended=True)
        )
        return diagnose_run(self.history, adjustable, uses_solver=self._uses_solver)

    @property
    def status(self) -> Status:
        return self.verdict.status

    @property
    def optimum(self) -> Self:
        """The exact minimiser of the same cost, as another fit."""
        history = self.history
        if not history.optimum.attained:
            raise ValueError(
                translate("The classes separate, so there is no minimum. Set lam above 0.")
            )
        return type(self)(
            History.create(self.objective, history.alpha, history.lam, history.optimum.parameters)
        )

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the prediction for each row of X, with shape (rows,)."""
        return compute_output(self, self._compute_terms(X, CONVERGENCE_TOLERANCE))

    def compute_metrics(self, X: Any, y: Any) -> dict[str, float]:
        """Return "rmse" and "r2" for the rows X with targets y. R² is nan if y is constant."""
        predicted, actual = self.predict(X), validate_targets(X, y, self.objective.dataset)
        rmse = float(compute_rmse(predicted, actual))
        ratio = rmse / float(actual.std()) if np.ptp(actual) else math.nan
        return {"rmse": rmse, "r2": 1 - ratio * ratio}

    def _compute_terms(self, X: Any, tolerance: float) -> Array:
        """Return the scaled terms of X, or raise ValueError if their predictions would be wrong."""
        history, objective = self.history, self.objective
        if history.has_diverged or history.gradient_error:
            raise ValueError(translate("This fit cannot predict. {verdict}", verdict=self.verdict))
        rows = validate_rows(X, objective.dataset)
        limits.require_table_size(len(rows), objective.n)
        with np.errstate(all="ignore"):
            terms = objective.features(rows)
            if not np.isfinite(compute_output(self, terms)).all():
                raise ValueError(
                    translate("X is so far from the training data that the prediction overflows.")
                )
        if (
            self._requires_optimum
            and history.optimum.attained
            and not is_near_optimum(objective, history.lam, self.parameters, tolerance, terms)
            and not meets_stopping_criterion(history)
        ):
            raise ValueError(
                translate(
                    "This fit cannot predict: after {steps:,} steps, descent has not reached the "
                    "optimum. {cause} For the exact answer, use fit.optimum.predict(...).",
                    steps=history.steps,
                    cause=explain_slow_descent(history),
                )
            )
        return terms

    def __repr__(self) -> str:
        return repr(self.verdict.build_caption(self.equation))

    def _repr_html_(self) -> str:
        return self.verdict.build_caption(self.equation)._repr_html_()


class LogisticFit(Fit):
    """A fitted binary classifier."""

    @property
    def classes(self) -> list[Any]:
        """The negative label, then the positive label."""
        return self.objective.dataset.classes.tolist()

    def predict(self, X: Any, threshold: float = 0.5) -> NDArray[Any]:
        """Return each row's label: `classes[1]` if its probability is at least `threshold`."""
        z = compute_output(self, self._compute_terms(X, PROBABILITY_TOLERANCE))
        is_positive = z >= compute_logit(validate_threshold(threshold))
        return self.objective.dataset.classes[is_positive.astype(int)]

    def predict_proba(self, X: Any) -> Array:
        """Return the probability of `classes[1]` for each row of X, with shape (rows,)."""
        terms = self._compute_terms(X, PROBABILITY_TOLERANCE)
        if not self._has_stable_probabilities(terms):
            raise ValueError(
                translate(
                    "The classes separate, so these probabilities depend on where descent stopped. "
                    "Fit again with lam above 0, such as lam=1, or use predict for the labels."
                )
            )
        return logistic.sigmoid(compute_output(self, terms))

    def compute_metrics(self, X: Any, y: Any, threshold: float = 0.5) -> dict[str, float]:
        """Return "accuracy", "precision", "recall", "f1" and "log_loss" for rows X with labels y.

        Precision, recall and F1 are those of `classes[1]`. An undefined score is nan: a ratio
        with denominator 0, or the log loss of probabilities that `predict_proba` refuses.
        """
        terms = self._compute_terms(X, PROBABILITY_TOLERANCE)
        z, actual = compute_output(self, terms), validate_targets(X, y, self.objective.dataset)
        counts = compute_confusion(z >= compute_logit(validate_threshold(threshold)), actual)
        predicted_positives, actual_positives = counts[:, 1].sum(), counts[1].sum()
        is_stable = self._has_stable_probabilities(terms)
        with np.errstate(invalid="ignore"):
            return {
                "accuracy": float(counts.trace() / counts.sum()),
                "precision": float(counts[1, 1] / predicted_positives),
                "recall": float(counts[1, 1] / actual_positives),
                "f1": float(2 * counts[1, 1] / (predicted_positives + actual_positives)),
                "log_loss": float(logistic.loss(z, actual).mean()) if is_stable else math.nan,
            }

    def _has_stable_probabilities(self, terms: Array) -> bool:
        """Return False if the classes separate and more steps would change these probabilities."""
        objective, parameters = self.objective, self.parameters
        if not self._requires_optimum or self.history.optimum.attained:
            return True
        if self._uses_solver:  # its parameters are the limit, so compare with a finite descent
            parameters = objective.find_optimum(LONG_DESCENT_PENALTY * objective.m).parameters
        return is_near_optimum(
            objective, self.history.lam, parameters, PROBABILITY_TOLERANCE, terms
        )


def compute_output(fit: Fit, terms: Array) -> Array:
    """Return z = terms @ w + b, for rows that `fit.objective.features` has scaled."""
    return linear.predict(terms, fit.parameters[:-1], fit.parameters[-1])
