"""Any strength between the levels."""

from collections.abc import Sequence
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.built_in import BuiltInAgent, drawn
from briscola_env.encoding.arrays import Ints
from briscola_env.formats.errors import BriscolaError


class Dial(BuiltInAgent):
    """The levels stand at even steps from 0 to 1. Each move is drawn from the two nearest the strength.

    So it plays no card that a level would not, as a high temperature does.
    """

    draws = True

    def __init__(self, name: str, levels: Sequence[BuiltInAgent], strength: float, seed: int | None) -> None:
        self.name, self.table_sizes = name, levels[0].table_sizes
        place = strength * (len(levels) - 1)
        self._shares = [
            (level, share) for step, level in enumerate(levels) if (share := 1 - abs(place - step)) > 0
        ]
        self._rng = np.random.default_rng(seed)

    def checkpoint(self, players: int | None = None) -> NoReturn:
        raise BriscolaError(f"this takes one network's weights, and {self._called} plays by several")

    def chances(self, views: Ints) -> NDArray[np.float64]:
        chances: NDArray[np.float64] = np.sum(
            [share * level.chances(views) for level, share in self._shares], axis=0
        )
        return chances

    def act_rows(self, views: Ints) -> Ints:
        return drawn(self.chances(views), self._rng)
