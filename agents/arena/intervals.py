"""95% intervals. The unit is always a deal, since its hands share their luck."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Scores: TypeAlias = NDArray[np.float64]
Interval: TypeAlias = tuple[float, float]

NORMAL_QUANTILE = 1.96


def mean_interval(values: Scores, lowest: float = 0.0, highest: float = 1.0) -> Interval:
    """The normal interval for the mean of values, one for each deal, that lie within these bounds."""
    deals, mean = len(values), float(values.mean())
    if deals < 2:
        return lowest, highest
    # Deals that all came out alike show no spread; by the rule of three, up to 3 in n may still differ.
    if np.ptp(values) == 0:
        unlike = min(1.0, 3 / deals)
        return mean * (1 - unlike) + lowest * unlike, mean + (highest - mean) * unlike
    half_width = NORMAL_QUANTILE * float(values.std(ddof=1)) / deals**0.5
    return max(lowest, mean - half_width), min(highest, mean + half_width)


def skewed_interval(values: Scores, lowest: float, highest: float) -> Interval:
    """For values with a long tail, whose mean the normal interval misses too often on that side.

    It is Student's, lengthened there by the first term of the Cornish-Fisher expansion.
    """
    deals, mean = len(values), float(values.mean())
    if deals < 2 or np.ptp(values) < 1e-9:  # fifths that are equal may have been rounded apart
        return mean_interval(np.full(deals, mean), lowest, highest)
    spread, quantile = float(values.std(ddof=1)), student_quantile(deals - 1)
    skew = float(np.mean(((values - mean) / spread) ** 3))
    further, error = skew * (2 * quantile**2 + 1) / (6 * deals**0.5), spread / deals**0.5
    low, high = mean - (quantile - min(further, 0)) * error, mean + (quantile + max(further, 0)) * error
    return max(lowest, low), min(highest, high)


def pooled_interval(scores: Scores, lowest: float = 0.0, highest: float = 1.0) -> Interval:
    """For the mean of a table with a row for each training seed and a column for each deal.

    Seeds and deals are crossed random effects. The seeds' means show all the variance but the luck
    that the seeds share, which is their covariance over the deals.
    """
    seeds, deals = scores.shape
    if deals < 2 or np.ptp(scores) == 0:
        return mean_interval(scores.mean(axis=0), lowest, highest)
    covariances = np.cov(scores)
    shared = (covariances.sum() - covariances.trace()) / (seeds * (seeds - 1))
    of_deals = max(0.0, shared) / deals
    # Few seeds may agree by chance, but cannot truly vary less than their own hands make them.
    unshared = (covariances.trace() / seeds - shared) / deals
    of_seeds = max(scores.mean(axis=1).var(ddof=1), unshared) / seeds
    variance = of_seeds + of_deals
    freedom = variance**2 / (of_seeds**2 / (seeds - 1) + of_deals**2 / (deals - 1))  # Satterthwaite's
    mean, half_width = float(scores.mean()), student_quantile(freedom) * float(variance) ** 0.5
    return max(lowest, mean - half_width), min(highest, mean + half_width)


def student_quantile(freedom: float) -> float:
    """Student's t at 97.5%. The density of the angle atan(t / √freedom) is a power of its cosine."""
    edges = np.linspace(0, np.arctan(50 / freedom**0.5) if freedom > 10 else np.pi / 2, 10_001)
    mass = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return float(freedom**0.5 * np.tan(np.interp(0.95 * mass[-1], mass, edges[1:])))
