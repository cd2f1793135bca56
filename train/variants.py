"""What a game offers the trainer, which is written once for all of them."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.base import Agent, ArrayAgent
from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.encoding.suits import SuitOrder
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import Streams
from briscola_env.game.variants import CHIAMATA, CLASSIC
from briscola_env.train import chiamata, classic
from briscola_env.train.slots import Schedule


class Training(Protocol):
    DEFAULTS: dict[str, Any]
    """The settings in which it differs from `Config`."""
    UNUSED: dict[str, str]
    """Those that must be 0, and why."""
    POSITIVE: tuple[str, ...]
    """Those that must not be."""
    CRITIC_STEPS_BACK: float
    """By this share of a round's last step. Muon's steps do not shrink near an optimum, so the critic's mean
    swings from one to the next, and after an even number it always stops on the same side."""

    def seatings(self, players: int, opponents_only: bool) -> Flags:
        """A row for each set of seats that a fixed player may take."""

    def rule_based_player(self, rng: np.random.Generator) -> tuple[Agent, int]:
        """A rule-based player for the league, and its kind, from 1, as the critic is told it."""

    def deal(self, players: int, hands: int, exchange_share: float, rng: np.random.Generator) -> RawBatch: ...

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

    def logits_to_fit(self, actions: Ints, advantages: Floats, schedule: Schedule) -> tuple[Flags, Floats]:
        """The rows that learn by least squares and not by the policy gradient, and their wanted logits."""

    def self_play_figures(self, agent: ArrayAgent, streams: Streams) -> tuple[float, ...]:
        """What a point of the curve has after its score."""

    def values_by_seat(self, outputs: Floats, keys: Ints, players: int, /) -> Floats: ...

    def critic_outputs(self, values: Floats, keys: Ints, /) -> Floats: ...

    # The rest are called from a kernel.

    def order_for(self, state: Ints, seat: int, naming: int) -> SuitOrder: ...

    def critic_words(self, players: int) -> int: ...

    def encode_for_critic(self, state: Ints, fixed: Flags, kind: int, words: Ints) -> int:
        """Fill the `critic_words`, and one more that says where fixed players sit. Return the key."""

    def weigh_parts(self, state: Ints, points_weight: float, weights: NDArray[np.float64]) -> None:
        """Fill in how much the mover cares for each part of a reward."""

    def reward(self, state: Ints, after: Ints, action: int, discount: float, rewards: Floats) -> None:
        """Fill in, by seat and part, what is gained from one state to the other."""


TRAINING: dict[str, Training] = {CLASSIC: classic, CHIAMATA: chiamata}
