"""More than two agents: the round robin with its ratings, and the fixed suite."""

import hashlib
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from briscola_env.agents.arena.duel import Result, evaluate
from briscola_env.agents.registry import BUILT_IN, LEVELS, Spec, level_path, load, name_of
from briscola_env.formats.errors import BriscolaError

# Changing these, a bot, Expert's search or a shipped checkpoint changes the figures, and needs a new version.
SUITE_VERSION = 1
SUITE_SEED = 6061
SUITE_HANDS = 2000


@dataclass(frozen=True)
class RoundRobin:
    results: list[Result]
    ratings: dict[str, float]
    """Elo, best first, with a mean of zero."""

    def to_dict(self) -> dict[str, Any]:
        return {"ratings": self.ratings, "results": [result.to_dict() for result in self.results]}


@dataclass(frozen=True)
class Suite:
    results: list[Result]
    checkpoints: dict[str, str]
    """The SHA-256 of each level's file."""

    def to_dict(self) -> dict[str, Any]:
        results = [result.to_dict() for result in self.results]
        return {"suite_version": SUITE_VERSION, "checkpoints": self.checkpoints, "results": results}


def round_robin(specs: Sequence[Spec], **table: Any) -> RoundRobin:
    """Every pair on the same deals. `table` takes the keywords of `evaluate`."""
    names = [name_of(spec) for spec in specs]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise BriscolaError(f"{repeated[0]} is in the round robin twice")
    for spec in specs:  # a misspelt last name should not cost the earlier games
        load(spec)
    results = [evaluate(first, second, **table) for first, second in itertools.combinations(specs, 2)]
    return RoundRobin(results, _ratings(names, results))


def suite(agent: Spec, *, num_players: int = 2, **table: Any) -> Suite:
    """Set deals against every bot and level."""
    results = [
        evaluate(agent, opponent, hands=SUITE_HANDS, seed=SUITE_SEED, num_players=num_players, **table)
        for opponent in BUILT_IN
    ]
    paths = [level_path(level, num_players) for level in LEVELS]
    return Suite(results, {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths})


def _ratings(names: list[str], results: list[Result]) -> dict[str, float]:
    """Fit the Bradley-Terry model. One imagined draw for each pair keeps a clean sweep finite."""
    wins = np.zeros((len(names), len(names)))
    for result in results:
        first, second = names.index(result.agent), names.index(result.opponent)
        wins[first, second] = result.score * result.hands + 0.5
        wins[second, first] = (1 - result.score) * result.hands + 0.5
    games, strength = wins + wins.T, np.ones(len(names))
    for _ in range(2000):
        strength = wins.sum(axis=1) / (games / np.add.outer(strength, strength)).sum(axis=1)
    elo = 400 * np.log10(strength)
    return {names[index]: float(elo[index] - elo.mean()) for index in np.argsort(-elo)}
