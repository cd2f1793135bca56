"""The kernels that deal and play. They trust their arguments."""

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.natives import prefetch
from briscola_env.engine.shuffle import Streams, random_below, shuffle_new_deck
from briscola_env.game import rules
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.options import TOTAL_POINTS
from briscola_env.game.rules import NO_ACTION, NOBODY, STATE_SIZE

Archive = NDArray[np.int8]
"""By row and hand number, the states of a match's finished hands. Bytes hold their decks and moves."""

_ROWS_AHEAD = 8
_CELLS_A_LINE = 8


@jitable
def fetch_ahead(states: Ints, row: int) -> None:
    """A large batch fits no cache, so a loop over its rows asks early for the parts that a move reads."""
    first = (row + _ROWS_AHEAD) * STATE_SIZE
    for cell in range(rules.NUM_MOVES, rules.DECK, _CELLS_A_LINE):
        prefetch(states, first + cell)
    prefetch(states, first + rules.WINS_NEEDED)


@jitable
def fetch_ahead_to_play(states: Ints, row: int) -> None:
    """Also the next move's cell and the top of the stock, supposing that the rows keep in step."""
    fetch_ahead(states, row)
    first, state = (row + _ROWS_AHEAD) * STATE_SIZE, states[row]
    prefetch(states, first + rules.MOVES + state[rules.NUM_MOVES])
    prefetch(states, first + rules.DECK + NUM_CARDS + 1 - rules.stock_size(state))


@jitable
def begin_episode(state: Ints, streams: Streams, row: int) -> None:
    """At the table that the state already names."""
    deck = state[rules.DECK : rules.DECK + NUM_CARDS]
    shuffle_new_deck(deck, streams, row)
    rules.restart(state)
    rules.deal(state, deck, random_below(streams, row, state[rules.PLAYERS]))


@jitable
def play_move(state: Ints, action: int, streams: Streams, archive: Archive, row: int) -> int:
    """Play a legal action, and go on to a match's next hand. Return side 0's gain in lead."""
    before = rules.lead(state)
    rules.play(state, action)
    gain = rules.lead(state) - before
    if rules.hand_over(state) and not rules.episode_over(state):
        for cell in range(STATE_SIZE):  # only the sets of cards outgrow a byte, and a record needs none
            archive[row, state[rules.HAND_NUMBER], cell] = state[cell] & 127
        deck = state[rules.DECK : rules.DECK + NUM_CARDS]
        shuffle_new_deck(deck, streams, row)
        rules.deal_next(state, deck)
    return gain


@kernel
def begin_episodes(states: Ints, rows: Ints, streams: Streams) -> None:
    for row in rows:
        begin_episode(states[row], streams, row)


@kernel
def step(
    states: Ints, actions: Ints, streams: Streams, archive: Archive, by_points: bool, autoreset: bool
) -> tuple[Floats, Flags]:
    """Play a real action a row, or NO_ACTION in a finished one. Return the rewards, and which are over."""
    players = states[0, rules.PLAYERS]
    rewards, over = np.empty((len(states), players), np.float32), np.empty(len(states), np.bool_)
    _step(states, actions, streams, archive, by_points, autoreset, rewards, over)
    return rewards, over


@jitable
def _step(
    states: Ints,
    actions: Ints,
    streams: Streams,
    archive: Archive,
    by_points: bool,
    autoreset: bool,
    rewards: Floats,
    over: Flags,
) -> None:
    for row in range(len(states)):
        fetch_ahead_to_play(states, row)
        state, reward = states[row], 0.0
        if actions[row] != NO_ACTION:
            gain = play_move(state, actions[row], streams, archive, row)
            if by_points:
                reward = gain / TOTAL_POINTS
            elif rules.episode_over(state):
                reward = rules.outcome(state)
        for seat in range(rewards.shape[1]):
            rewards[row, seat] = 0.0 + rules.sign(seat, 0) * reward  # adding turns -0.0 into 0.0
        over[row] = rules.episode_over(state)
        if autoreset and over[row]:
            begin_episode(state, streams, row)


@kernel
def turns(states: Ints) -> Ints:
    seats = np.empty(len(states), np.int64)
    for row in range(len(states)):
        seats[row] = NOBODY if rules.hand_over(states[row]) else states[row, rules.TURN]
    return seats


@kernel
def movers_views(states: Ints, rows: Ints) -> Ints:
    views = np.empty((len(rows), rules.VIEW_SIZE), np.int64)
    for index, row in enumerate(rows):
        rules.copy_view(states[row], states[row, rules.TURN], views[index])
    return views
