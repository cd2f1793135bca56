"""Many duels: the round robin with its ratings, cross-play, and the fixed suites."""

import hashlib
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from briscola_env.agents.arena.duel import Arena, Pairing
from briscola_env.agents.arena.entrants import refuse_repeats
from briscola_env.agents.arena.intervals import NORMAL_QUANTILE, Interval, Scores
from briscola_env.agents.arena.results import Result
from briscola_env.agents.registry import Spec, level_path
from briscola_env.agents.specs import LEVELS, Recipe
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import shown


class SuitePlan(NamedTuple):
    seed: int
    hands: int
    opponents: dict[str, int]
    """The version of each."""


# Published figures rest on these: a released suite never changes.
SUITES = {
    1: SuitePlan(
        6061, 2000, dict.fromkeys(("random", "greedy", "heuristic", "easy", "standard", "expert"), 1)
    )
}
_ELO_A_LOGIT = 400 / np.log(10)


@dataclass(frozen=True)
class RoundRobin:
    results: list[Result]
    ratings: dict[str, float]
    """Elo, best first, with a mean of zero."""
    rating_intervals: dict[str, Interval]

    def to_dict(self) -> dict[str, Any]:
        return {
            "ratings": self.ratings,
            "rating_intervals": {name: list(interval) for name, interval in self.rating_intervals.items()},
            "results": [result.to_dict() for result in self.results],
        }


@dataclass(frozen=True)
class CrossPlay:
    results: list[Result]

    def to_dict(self) -> dict[str, Any]:
        table: dict[str, dict[str | None, float]] = {}
        for result in self.results:
            table.setdefault(result.agent, {})[result.partner] = result.score
        return {"cross_play": table, "results": [result.to_dict() for result in self.results]}


@dataclass(frozen=True)
class Suite:
    version: int
    results: list[Result]
    checkpoints: dict[str, str]
    """The SHA-256 of each level's file."""

    def to_dict(self) -> dict[str, Any]:
        results = [result.to_dict() for result in self.results]
        return {"suite_version": self.version, "checkpoints": self.checkpoints, "results": results}


def round_robin(specs: Sequence[Spec], **table: Any) -> RoundRobin:
    """Every pair on the same deals. `table` takes the keywords of `evaluate`."""
    refuse_repeats(specs, "the round robin")
    return rated(Arena(**table).play([Pairing(*pair) for pair in itertools.combinations(specs, 2)]))


def cross_play(specs: Sequence[Spec], against: Spec, **table: Any) -> CrossPlay:
    """Every agent with every one as its partner, itself included, against the same two opponents."""
    refuse_repeats(specs, "the cross-play table")
    pairings = [Pairing(agent, against, partner) for agent, partner in itertools.product(specs, specs)]
    return CrossPlay(Arena(**table).play(pairings))


def suite_plan(version: int) -> SuitePlan:
    if version not in SUITES:
        raise BriscolaError(
            f"there is no suite version {shown(version)}: this package's newest is {max(SUITES)}"
        )
    return SUITES[version]


def suite(agent: Spec, version: int = max(SUITES), *, num_players: int = 2, **table: Any) -> Suite:
    """Set deals against every bot and level, each in a pinned version."""
    plan = suite_plan(version)
    pairings = [Pairing(agent, Recipe(name, "built-in", name, pin)) for name, pin in plan.opponents.items()]
    results = Arena(hands=plan.hands, seed=plan.seed, num_players=num_players, **table).play(pairings)
    paths = [level_path(level, num_players) for level in LEVELS]
    return Suite(
        version, results, {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}
    )


def rated(results: list[Result]) -> RoundRobin:
    """Fit the Bradley-Terry model. One imagined draw for each pair keeps a clean sweep finite."""
    names = list(dict.fromkeys(name for result in results for name in (result.agent, result.opponent)))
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
    order = np.argsort(-elo)
    return RoundRobin(
        results,
        {names[i]: float(elo[i]) for i in order},
        {names[i]: (float(elo[i] - margins[i]), float(elo[i] + margins[i])) for i in order},
    )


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
