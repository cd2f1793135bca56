"""Trained networks, run by NumPy."""

import numpy as np

from briscola_env.agents import never_right
from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.networks.checkpoint import Checkpoint, Layer, wrong_table
from briscola_env.agents.networks.sparse import input_layer, lone_input_layer
from briscola_env.agents.networks.variants import Encoding
from briscola_env.encoding import suits, v1
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.compiled import kernel, should_interpret
from briscola_env.game import read
from briscola_env.game.actions import first, listed, rest
from briscola_env.game.variants import game_of

_CHUNK = 256  # rows at a time, so that a layer's activations stay in the processor's cache


class Network:
    """A rectified input layer, rectified residual layers, and a linear output."""

    def __init__(self, layers: list[Layer]) -> None:
        self._layers = [(np.ascontiguousarray(weight.T), bias) for weight, bias in layers]
        self.words = layers[0][0].shape[1] // v1.WORD_BITS
        """How many of an observation's words it reads."""

    def __call__(self, words: Ints) -> Floats:
        """The outputs for observations given as words."""
        lowest, *hidden, (last, last_bias) = self._layers
        outputs = np.empty((len(words), len(last_bias)), np.float32)
        for start in range(0, len(words), _CHUNK):
            stream = input_layer(words[start : start + _CHUNK], *lowest)
            for weight, bias in hidden:
                _add_rectified(stream, stream @ weight, bias)
            outputs[start : start + _CHUNK] = stream @ last + last_bias
        return outputs

    def interpreted(self, words: list[int]) -> Floats:
        """The very same outputs for one observation, without Numba."""
        lowest, *hidden, (last, last_bias) = self._layers
        stream = lone_input_layer(words, *lowest)
        for weight, bias in hidden:
            stream += np.maximum(stream @ weight + bias, 0)
        outputs: Floats = (stream @ last + last_bias)[0]
        return outputs


def action_logits(actor: Network, encoding: Encoding, states: Ints, rows: Ints) -> Floats:
    """For the seat on turn in each of these states or views, by real action; -inf where illegal."""
    if should_interpret(rows):
        return lone_action_logits(actor, encoding, states[rows[0]].tolist())[None]
    words, legal, orders = encoding.encode_movers(states, rows, False)
    return by_real_action(actor(words), legal, orders)


def lone_action_logits(actor: Network, encoding: Encoding, state: list[int]) -> Floats:
    seat, words = read.turn(state), [0] * actor.words
    order = encoding.order_for(state, seat, suits.SORTED)
    encoding.encode(state, seat, order, words)
    outputs = actor.interpreted(words)
    logits = np.full_like(outputs, -np.inf)
    for action in listed(game_of(state).legal_actions(state)):
        logits[action] = outputs[suits.named_action(action, order)]
    return logits


class NetworkAgent(BuiltInAgent):
    """A network alone, playing its likeliest move."""

    def __init__(self, name: str, *checkpoints: Checkpoint) -> None:
        self.name = name
        self._checkpoints = {checkpoint.num_players: checkpoint for checkpoint in checkpoints}
        self.table_sizes = tuple(self._checkpoints)
        self._actors = {checkpoint.num_players: Network(checkpoint.actor) for checkpoint in checkpoints}

    def checkpoint(self, players: int | None = None) -> Checkpoint:
        players = min(self._checkpoints) if players is None else players
        if players not in self._checkpoints:
            raise wrong_table(self.name, min(self._checkpoints), players)
        return self._checkpoints[players]

    def logits(self, views: Ints) -> Floats:
        checkpoint = self.checkpoint(int(read.players(views[0])))
        actor, rows = self._actors[checkpoint.num_players], np.arange(len(views))
        logits = action_logits(actor, checkpoint.encoding, views, rows)
        if checkpoint.masked:
            never_right.rule_out(views, logits)
        return logits

    def act_rows(self, views: Ints) -> Ints:
        actions: Ints = self.logits(views).argmax(axis=1)
        return actions


@kernel
def _add_rectified(stream: Floats, products: Floats, bias: Floats) -> None:
    for row in range(len(stream)):
        for unit in range(len(bias)):
            stream[row, unit] += max(products[row, unit] + bias[unit], np.float32(0))


@kernel
def by_real_action(logits: Floats, legal: Ints, orders: Ints) -> Floats:
    """From logits and legal actions with suits in these orders. Illegal actions get -inf."""
    real = np.full(logits.shape, -np.inf, np.float32)
    for row in range(len(legal)):
        left, order = legal[row], (orders[row, 0], orders[row, 1], orders[row, 2], orders[row, 3])
        while left:
            real[row, suits.real_action(first(left), order)] = logits[row, first(left)]
            left = rest(left)
    return real
