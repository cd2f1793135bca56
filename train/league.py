"""Who sits at the training tables besides the learner."""

import contextlib
import copy
from dataclasses import dataclass

import numpy as np
import torch

from briscola_env.agents.base import Agent
from briscola_env.agents.registry import Spec, load
from briscola_env.encoding.arrays import Flags
from briscola_env.train.config import Config
from briscola_env.train.games import TRAINING
from briscola_env.train.model import Actor, fill
from briscola_env.train.sources import Source

SNAPSHOTS_KEPT = 4
SNAPSHOTS_PER_RUN = 20


@dataclass(frozen=True)
class Guest:
    """The one agent that joins a round."""

    agent: Agent
    name: str
    seats: Flags
    """By hand and seat, whether it sits there."""
    kind: int = 0
    """As the critic is told it: 0 for a network."""


class League:
    """The rule-based players, and the learner's actor as it was at the last few twentieths of the run."""

    def __init__(self, config: Config, actor: Actor, opponent: Source | None = None) -> None:
        self._config, self._opponent = config, opponent
        self.snapshots = [copy.deepcopy(actor) for _ in range(SNAPSHOTS_KEPT if config.league_share else 0)]

    def remember(self, actor: Actor, done_before: float, done: float, device: torch.device) -> None:
        taken = int(done * SNAPSHOTS_PER_RUN)
        if self.snapshots and taken > int(done_before * SNAPSHOTS_PER_RUN):
            fill(self.snapshots[(taken - 1) % SNAPSHOTS_KEPT], actor.state_dict(), device)

    def rival(self) -> contextlib.AbstractContextManager[Spec]:
        """Whom the learner is scored against."""
        return self._opponent.as_it_was() if self._opponent else contextlib.nullcontext(self._config.rival)

    def invite(self, done: float, rng: np.random.Generator) -> Guest:
        """A frozen opponent takes the other side in every hand; the league takes seats in some."""
        config, hands = self._config, self._config.hands_per_round
        game = TRAINING[config.variant]
        seatings = game.seatings(config.players, opponents_only=bool(config.opponent))
        if config.opponent:
            with self.rival() as opponent:
                agent = load(opponent, int(rng.integers(2**32)))
            return Guest(agent, config.opponent, rng.choice(seatings, hands))
        seats = rng.choice(seatings, hands) & (rng.random((hands, 1)) < config.league_share)
        taken = self.snapshots[: int(done * SNAPSHOTS_PER_RUN)]
        if taken and rng.random() < 0.2:
            past = taken[rng.integers(len(taken))]
            return Guest(past.agent("a snapshot"), "a snapshot", seats)
        stranger, kind = game.stranger(rng)
        return Guest(stranger, "a rule-based player", seats, kind)
