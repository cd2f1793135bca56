"""Who sits at the training tables besides the learner."""

from dataclasses import dataclass

import numpy as np

from briscola_env.agents.base import Agent
from briscola_env.agents.checkpoint import Checkpoint
from briscola_env.agents.network import NetworkAgent
from briscola_env.agents.registry import load
from briscola_env.game.batch import Ints
from briscola_env.train.config import Config

SNAPSHOTS = 4
SNAPSHOTS_PER_RUN = 20

# Sets of seats, by table size: the opponents; with four players also the partner, or all three.
_OPPONENTS = {2: [0b01, 0b10], 4: [0b0101, 0b1010]}
_LEAGUE_SEATS = {2: _OPPONENTS[2], 4: [*_OPPONENTS[4], 0b0100, 0b1000, 0b1110, 0b1101]}


@dataclass(frozen=True)
class Guest:
    """The one agent that joins a round."""

    agent: Agent
    name: str
    seats: Ints
    """For each hand, the set of seats that it takes."""
    is_bot: bool


def invite(config: Config, snapshots: list[Checkpoint], rng: np.random.Generator) -> Guest:
    """A frozen opponent takes the other side in every hand; the league takes seats in some."""
    hands = config.hands_per_round
    if config.opponent:
        agent = load(config.opponent, int(rng.integers(2**32)))
        return Guest(agent, config.opponent, rng.choice(_OPPONENTS[config.players], hands), False)
    seats = rng.choice(_LEAGUE_SEATS[config.players], hands) * (rng.random(hands) < config.league_share)
    if snapshots and rng.random() < 0.5:
        return Guest(
            NetworkAgent("snapshot", snapshots[rng.integers(len(snapshots))]), "snapshot", seats, False
        )
    return Guest(load("heuristic"), "heuristic", seats, True)
