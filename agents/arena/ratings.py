"""One figure for each agent of a round robin, with its interval."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from briscola_env.agents.arena.intervals import NORMAL_QUANTILE, Interval, Scores, skewed_interval
from briscola_env.agents.arena.results import Result
from briscola_env.agents.arena.seatings import SCALES
from briscola_env.agents.registry import Spec
from briscola_env.game.options import CHIAMATA, CLASSIC

_ELO_A_LOGIT = 400 / np.log(10)


class Rating(NamedTuple):
    name: str
    style: str
    mirrored: bool
    """Whether A against B tells how B does against A."""
    fit: Callable[[list[str], list[Result]], list[tuple[float, Interval]]]

    def pairs(self, agents: Sequence[Spec]) -> list[tuple[Spec, ...]]:
        return list((itertools.combinations if self.mirrored else itertools.permutations)(agents, 2))


def _game_points(names: list[str], results: list[Result]) -> list[tuple[float, Interval]]:
    """The least-squares fit of A's score among four of B as A's rating less B's."""
    by_deal = np.zeros((len(names), len(results[0].scores)))
    for result in results:
        by_deal[names.index(result.agent)] += result.scores / (2 * len(names))
        by_deal[names.index(result.opponent)] -= result.scores / (2 * len(names))
    lowest, highest, _ = SCALES[CHIAMATA]
    return [(float(own.mean()), skewed_interval(own, lowest, highest)) for own in by_deal]


def _elo(names: list[str], results: list[Result]) -> list[tuple[float, Interval]]:
    """Fit the Bradley-Terry model. One imagined draw for each pair keeps a clean sweep finite."""
    wins = np.zeros((len(names), len(names)))
    surprises = np.zeros((len(names), len(results[0].scores)))  # by deal, an agent's wins less its usual
    for result in results:
        first, second = names.index(result.agent), names.index(result.opponent)
        wins[first, second] = result.score * result.hands + 0.5
        wins[second, first] = (1 - result.score) * result.hands + 0.5
        surprise = result.hands / len(result.scores) * (result.scores - result.score)
        surprises[first] += surprise
        surprises[second] -= surprise
    games, strength = wins + wins.T, np.ones(len(names))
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


RATINGS = {
    CLASSIC: Rating("Elo", "+.0f", True, _elo),
    CHIAMATA: Rating("rating", "+.3f", False, _game_points),
}
