"""A network that varies its play."""

from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.built_in import BuiltInAgent, drawn
from briscola_env.encoding.arrays import Ints
from briscola_env.formats.errors import BriscolaError


class TemperedAgent(BuiltInAgent):
    """Draws each move from the softmax of a network's logits, at a temperature above zero."""

    draws = True

    def __init__(self, network: BuiltInAgent, temperature: float, seed: int | None) -> None:
        self.name, self.network, self._temperature = network.name, network, temperature
        self.table_sizes = network.table_sizes
        self._rng = np.random.default_rng(seed)

    def checkpoint(self, players: int | None = None) -> NoReturn:
        raise BriscolaError(
            f"this takes a network's weights alone: leave the temperature out of {self._called}"
        )

    def chances(self, views: Ints) -> NDArray[np.float64]:
        logits = self.network.logits(views).astype(np.float64)
        with np.errstate(over="ignore"):  # a tiny temperature
            weights = np.exp((logits - logits.max(axis=1, keepdims=True)) / self._temperature)
        chances: NDArray[np.float64] = weights / weights.sum(axis=1, keepdims=True)
        return chances

    def act_rows(self, views: Ints) -> Ints:
        return drawn(self.chances(views), self._rng)
