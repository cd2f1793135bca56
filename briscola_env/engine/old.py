"""Thousands of games at once, on the rules and the encoding compiled by Numba."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding import suits
from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.engine.compiled import kernel
from briscola_env.engine.shuffle import Streams, random_below, shuffle_new_deck
from briscola_env.formats.errors import IllegalActionError
from briscola_env.game import rules
from briscola_env.game.cards import NUM_ACTIONS, NUM_CARDS
from briscola_env.game.game import why_illegal
from briscola_env.game.options import Options

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]


class Batch:
    """One episode a row. Methods take `rows`, the indices of the games to work on.

    They trust that `rows` are distinct and in range, and that arrays are int64 and of one length:
    the environments and the arena check what users give them.
    """

    def __init__(self, options: Options, streams: Streams) -> None:
        """Rows with equal streams get the same first dealer and the same decks."""
        self.options = options
        self.streams = streams.copy()
        self.states = np.zeros((len(streams), rules.STATE_SIZE), np.int64)
        self.reset(np.arange(len(streams)))

    def reset(self, rows: Ints) -> None:
        """Begin new episodes, each from its own stream."""
        options = self.options
        _reset(
            self.states,
            rows,
            self.streams,
            options.num_players,
            int(options.trump_exchange),
            options.best_of or 0,
        )

    def step(self, rows: Ints, actions: Ints) -> Ints:
        """Play one action a row, and return the points that this gave side 0, less side 1's.

        A match goes on to its next hand by itself. An illegal action raises and changes no row.
        """
        bad = first_illegal(self.states, rows, actions)
        if bad >= 0:
            reason = why_illegal(self.states[rows[bad]].tolist(), int(actions[bad]))
            raise IllegalActionError(f"row {rows[bad]}: {reason}")
        return _step(self.states, rows, actions, self.streams)

    def views(self, rows: Ints) -> Ints:
        """What the seat on turn may know, one row of `rules.VIEW_SIZE` for each game."""
        return _views(self.states, rows)

    def turns(self, rows: Ints) -> Ints:
        turns: Ints = self.states[rows, rules.TURN]
        return turns

    def in_play(self, rows: Ints) -> Ints:
        """Those of `rows` whose episode is not over."""
        return _in_play(self.states, rows)

    def outcomes(self) -> Ints:
        """For side 0 in each finished row: 1, 0 or -1."""
        return _outcomes(self.states)


@kernel
def _reset(states: Ints, rows: Ints, streams: Streams, players: int, exchange: int, best_of: int) -> None:
    deck = np.empty(NUM_CARDS, np.int64)
    for row in rows:
        rules.start(states[row], players, exchange, best_of)
        shuffle_new_deck(deck, streams, row)
        rules.deal(states[row], deck, random_below(streams, row, players))


@kernel
def first_illegal(states: Ints, rows: Ints, actions: Ints) -> int:
    """The index of the first action that is illegal in its state or view, or -1."""
    for index, row in enumerate(rows):
        action = actions[index]
        if not (0 <= action < NUM_ACTIONS and rules.legal_actions(states[row]) >> action & 1):
            return index
    return -1


@kernel
def _step(states: Ints, rows: Ints, actions: Ints, streams: Streams) -> Ints:
    gains = np.empty(len(rows), np.int64)
    deck = np.empty(NUM_CARDS, np.int64)
    for index, row in enumerate(rows):
        state = states[row]
        before = rules.lead(state)
        rules.play(state, actions[index])
        gains[index] = rules.lead(state) - before
        if rules.hand_over(state) and not rules.episode_over(state):
            shuffle_new_deck(deck, streams, row)
            rules.deal_next(state, deck)
    return gains


@kernel
def _views(states: Ints, rows: Ints) -> Ints:
    views = np.empty((len(rows), rules.VIEW_SIZE), np.int64)
    for index, row in enumerate(rows):
        rules.copy_view(states[row], states[row, rules.TURN], views[index])
    return views


@kernel
def _in_play(states: Ints, rows: Ints) -> Ints:
    going = np.empty(len(rows), np.bool_)
    for index, row in enumerate(rows):
        going[index] = not rules.episode_over(states[row])
    return rows[going]


@kernel
def _outcomes(states: Ints) -> Ints:
    results = np.empty(len(states), np.int64)
    for row in range(len(states)):
        results[row] = rules.outcome(states[row])
    return results


@kernel
def real_actions(actions: Ints, orders: Ints) -> Ints:
    real = np.empty(len(actions), np.int64)
    for index in range(len(actions)):
        order = orders[index]
        real[index] = suits.real_action(actions[index], (order[0], order[1], order[2], order[3]))
    return real


def unpacking_table(one: np.generic) -> NDArray[np.uint64]:
    """For `unpack`: the eight numbers, each zero or `one`, that each byte stands for, as raw memory."""
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
    return np.asarray(np.multiply(bits, one), one.dtype).view(np.uint64)


def unpack(words: Ints, out: NDArray[Any], table: NDArray[np.uint64]) -> None:
    """Write a number into `out` for each bit, of as many words as its rows have room for."""
    _unpack(words, out.view(np.uint64), table, (0,) * table.shape[1])


@kernel
def _unpack(words: Ints, out: NDArray[np.uint64], table: NDArray[np.uint64], lanes: tuple[int, ...]) -> None:
    # A tuple's length is known when compiling, so with `lanes` each byte becomes one vector copy.
    width, entries = np.uint64(len(lanes)), table.ravel()
    for row in range(len(words)):
        target, at = out[row], np.uint64(0)
        for word in range(out.shape[1] // (len(lanes) * WORD_BITS // 8)):
            mask = words[row, word]
            for byte in range(WORD_BITS // 8):
                entry = np.uint64(mask >> 8 * byte & 255) * width
                for lane in range(len(lanes)):
                    target[at + np.uint64(lane)] = entries[entry + np.uint64(lane)]
                at += width


FLOAT_TABLE = unpacking_table(np.float32(1))
