"""What a game offers the trainer, which is written once for all of them."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.base import Agent
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.encoding.suits import SuitOrder
from briscola_env.engine.raw import RawBatch
from briscola_env.game.options import CHIAMATA, CLASSIC
from briscola_env.train import chiamata, classic
from briscola_env.train.config import Config
from briscola_env.train.slots import Schedule


class Training(Protocol):
    def seatings(self, players: int, opponents_only: bool) -> Flags:
        """A row for each set of seats that a guest may take."""

    def stranger(self, rng: np.random.Generator) -> tuple[Agent, int]:
        """A rule-based player for the league, and its kind, from 1, as the critic is told it."""

    def deal(self, config: Config, rng: np.random.Generator) -> RawBatch: ...

    def choices(
        self,
        views: Ints,
        naming: int,
        imposed: Ints,
        logits: Floats,
        schedule: Schedule,
        rng: np.random.Generator,
    ) -> tuple[Ints, Floats]:
        """The actions in each row's slots, and their probabilities."""

    def values_by_seat(self, outputs: Floats, keys: Ints, players: int, /) -> Floats: ...

    def critic_outputs(self, values: Floats, keys: Ints, /) -> Floats: ...

    # The rest are called from a kernel.

    def order_for(self, state: Ints, seat: int, naming: int) -> SuitOrder: ...

    def critic_words(self, players: int) -> int: ...

    def encode_for_critic(self, state: Ints, guests: Flags, kind: int, words: Ints) -> int:
        """Fill the `critic_words`, and one more that says where the guests sit. Return the key."""

    def weigh_parts(self, state: Ints, points_weight: float, weights: NDArray[np.float64]) -> None:
        """Fill in how much the mover cares for each part of a reward."""

    def reward(self, state: Ints, after: Ints, action: int, discount: float, rewards: Floats) -> None:
        """Fill in, by seat and part, what is gained from one state to the other."""


TRAINING: dict[str, Training] = {CLASSIC: classic, CHIAMATA: chiamata}
