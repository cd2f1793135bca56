"""Trained networks, run by NumPy."""

import numpy as np

from briscola_env.agents.base import ArrayAgent
from briscola_env.agents.checkpoint import Checkpoint, Layer
from briscola_env.game import rules
from briscola_env.game.batch import Floats, Ints, as_floats, encode_movers, real_actions
from briscola_env.game.bits import lowest
from briscola_env.game.compiled import kernel
from briscola_env.game.errors import BriscolaError

_CHUNK = 512  # rows at a time, so that a layer's activations stay in the processor's cache


def forward(layers: list[Layer], words: Ints) -> Floats:
    """A network's outputs for observations given as words."""
    (first, first_bias), *hidden, (last, last_bias) = layers
    outputs = np.empty((len(words), len(last_bias)), np.float32)
    for start in range(0, len(words), _CHUNK):
        inputs = as_floats(words[start : start + _CHUNK])
        stream = np.zeros((len(inputs), len(first_bias)), np.float32)
        _add_rectified(stream, inputs @ first.T, first_bias)
        for weight, bias in hidden:
            _add_rectified(stream, stream @ weight.T, bias)
        outputs[start : start + _CHUNK] = stream @ last.T + last_bias
    return outputs


def likeliest_actions(actor: list[Layer], states: Ints, rows: Ints) -> Ints:
    """What the network plays for the seat on turn in each of these states or views."""
    words, legal, orders = encode_movers(states, rows, False)
    return real_actions(_best_legal(forward(actor, words), legal), orders)


class NetworkAgent(ArrayAgent):
    """A network alone, playing its likeliest move."""

    def __init__(self, name: str, *checkpoints: Checkpoint) -> None:
        self.name = name
        self._by_table_size = {checkpoint.num_players: checkpoint for checkpoint in checkpoints}

    def checkpoint(self, players: int) -> Checkpoint:
        if players not in self._by_table_size:
            raise BriscolaError(
                f"{self.name} was trained for {min(self._by_table_size)} players, not {players}"
            )
        return self._by_table_size[players]

    def act_rows(self, views: Ints) -> Ints:
        actor = self.checkpoint(int(views[0, rules.PLAYERS])).actor
        return likeliest_actions(actor, views, np.arange(len(views)))


@kernel
def _add_rectified(stream: Floats, products: Floats, bias: Floats) -> None:
    for row in range(len(stream)):
        for unit in range(len(bias)):
            stream[row, unit] += max(products[row, unit] + bias[unit], np.float32(0))


@kernel
def _best_legal(logits: Floats, legal: Ints) -> Ints:
    actions = np.empty(len(legal), np.int64)
    for row, left in enumerate(legal):
        best = lowest(left)
        while left:
            if logits[row, lowest(left)] > logits[row, best]:
                best = lowest(left)
            left &= left - 1
        actions[row] = best
    return actions
