"""Scores of predictions."""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Indices


def compute_rmse(predicted: Array, y: Array) -> Array:
    """Return the root of the mean squared error, along the last axis of `predicted`."""
    errors = predicted - y
    scale = np.abs(errors).max() or 1  # after divergence, the squares would overflow
    return scale * np.sqrt(np.mean((errors / scale) ** 2, axis=-1))


def compute_confusion(predicted: Array | NDArray[np.bool_], y: Array) -> Indices:
    """Return the 2 × 2 counts of 0/1 labels, indexed by [actual, predicted]."""
    return np.bincount((2 * y + predicted).astype(int), minlength=4).reshape(2, 2)


def compute_logit(probability: float) -> float:
    """Return the z at which the sigmoid equals `probability`."""
    return float(np.log(probability / (1 - probability)))


def compute_majority_baseline(y: Array) -> float:
    """Return the accuracy of always predicting the larger class."""
    return float(max(y.mean(), 1 - y.mean()))
