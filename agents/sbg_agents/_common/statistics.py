"""Scores over seeds, and ratings."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sbg_env.toolkit.running import CONFIDENCE

AVERAGE_RATING = 1000

_RESAMPLES = 10_000
_ELO = 400 / math.log(10)  # A lead of 400 stands for odds of ten to one.


class OverSeeds(NamedTuple):
    """Two averages of some seeds' scores, each with its interval."""

    mean: float
    mean_interval: tuple[float, float]
    iqm: float
    iqm_interval: tuple[float, float]


def over_seeds(scores: Sequence[float]) -> OverSeeds:
    """The mean and the interquartile mean, with 95% percentile bootstrap intervals.

    The interquartile mean drops the best and the worst quarter of the seeds, rounded down.
    """
    ranked = np.sort(np.asarray(scores, float))
    if len(ranked) == 0:
        raise ValueError("there are no scores to summarise")
    resampled = np.sort(np.random.default_rng(0).choice(ranked, (_RESAMPLES, len(ranked))))

    def mean_without(cut: int) -> tuple[float, tuple[float, float]]:
        kept, tail = slice(cut, len(ranked) - cut), (1 - CONFIDENCE) / 2
        low, high = np.quantile(resampled[:, kept].mean(axis=1), [tail, 1 - tail]).tolist()
        return float(ranked[kept].mean()), (low, high)

    return OverSeeds(*mean_without(0), *mean_without(len(ranked) // 4))


def bradley_terry(points: np.ndarray) -> list[float]:
    """The likeliest ratings on the Elo scale, where `points[i, j]` is what i scored against j.

    Each pair is also given one drawn game, so that a perfect score has a finite rating.
    """
    points = points + (1 - np.eye(len(points))) / 2
    games, strengths = points + points.T, np.zeros(len(points))
    for _ in range(100):  # Newton's method, which takes about ten steps.
        chances = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * chances * chances.T
        surprises = (points - games * chances).sum(axis=1)
        step = np.linalg.lstsq(np.diag(weights.sum(axis=1)) - weights, surprises)[0]
        strengths += step / max(np.abs(step).max(), 1)  # A long step could overshoot.
        if np.abs(step).max() < 1e-9:
            break
    return [AVERAGE_RATING + _ELO * float(s) for s in strengths - strengths.mean()]
