"""What a game offers the trainer, which is written once for all of them."""

from typing import Any, Protocol

import numpy as np

from briscola_env.agents.base import Agent
from briscola_env.encoding.arrays import Flags, Floats, Ints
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

    def in_play(self, games: RawBatch) -> Ints:
        """The rows with a choice still to come. The last trick holds none."""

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

    def look_ahead(
        self,
        states: Ints,
        rows: Ints,
        actions: Ints,
        naming: int,
        guests: Flags,
        kind: int,
        points_weight: float,
        discount: float,
    ) -> tuple[Any, ...]:
        """Try every slot on a copy of its state. The results are the fields of `slots.Ahead`."""

    def values_by_seat(self, outputs: Floats, bearings: Ints, players: int) -> Floats: ...

    def critic_outputs(self, values: Floats, bearings: Ints) -> Floats: ...


TRAINING: dict[str, Training] = {CLASSIC: classic, CHIAMATA: chiamata}
