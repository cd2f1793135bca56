"""One figure for each agent of a round robin, with its interval."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from briscola_env.agents.arena.intervals import NORMAL_QUANTILE, Interval, Scores, skewed_interval
from briscola_env.agents.registry import Spec

_ELO_A_LOGIT = 400 / np.log(10)


class Duelled(NamedTuple):
    """A result between two agents, which are given by their places in the field."""

    first: int
    second: int
    score: float
    hands: int
    scores: Scores


class Rating(NamedTuple):
    name: str
    style: str
    mirrored: bool
    """Whether A against B tells how B does against A."""
    fit: Callable[[int, list[Duelled]], list[tuple[float, Interval]]]
    """For a field of so many."""

    def pairs(self, agents: Sequence[Spec]) -> list[tuple[Spec, ...]]:
        return list((itertools.combinations if self.mirrored else itertools.permutations)(agents, 2))


def fit_game_points(most: float, agents: int, results: list[Duelled]) -> list[tuple[float, Interval]]:
    """The least-squares fit of A's score among four of B as A's rating less B's."""
    by_deal = np.zeros((agents, len(results[0].scores)))
    for result in results:
        by_deal[result.first] += result.scores / (2 * agents)
        by_deal[result.second] -= result.scores / (2 * agents)
    return [(float(own.mean()), skewed_interval(own, -most, most)) for own in by_deal]


def fit_elo(agents: int, results: list[Duelled]) -> list[tuple[float, Interval]]:
    """Fit the Bradley-Terry model. One imagined draw for each pair keeps a clean sweep finite."""
    wins = np.zeros((agents, agents))
    surprises = np.zeros((agents, len(results[0].scores)))  # by deal, an agent's wins less its usual
    for result in results:
        first, second = result.first, result.second
        wins[first, second] = result.score * result.hands + 0.5
        wins[second, first] = (1 - result.score) * result.hands + 0.5
        surprise = result.hands / len(result.scores) * (result.scores - result.score)
        surprises[first] += surprise
        surprises[second] -= surprise
    games, strength = wins + wins.T, np.ones(agents)
    for _ in range(2000):
        earlier, strength = (
            strength,
            wins.sum(axis=1) / (games / np.add.outer(strength, strength)).sum(axis=1),
        )
        if (strength == earlier).all():
            break
    elo = 400 * np.log10(strength)
    elo -= elo.mean()
    margins = NORMAL_QUANTILE * _ELO_A_LOGIT * _standard_errors(games, strength, surprises)
    pairs = zip(elo.tolist(), margins.tolist(), strict=True)
    return [(rating, (rating - margin, rating + margin)) for rating, margin in pairs]


def _standard_errors(games: Scores, strength: Scores, surprises: Scores) -> Scores:
    """Of the logarithms of the strengths, by the sandwich estimator over deals, which all pairs share.

    It holds even where the model does not fit. The imagined draws count as tosses of a coin.
    """
    chances = strength[:, None] / np.add.outer(strength, strength)
    bread = np.linalg.pinv(_laplacian(games * chances * chances.T), rcond=1e-10)
    spread = surprises @ surprises.T + _laplacian((games > 0) / 4)
    errors: Scores = np.sqrt(np.diag(bread @ spread @ bread))
    return errors


def _laplacian(weights: Scores) -> Scores:
    laplacian: Scores = np.diag(weights.sum(axis=1)) - weights
    return laplacian
