"""The kernels that deal and play. They trust their arguments."""

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.encoding.variants import Encoding
from briscola_env.engine.by_game import game_kernel
from briscola_env.engine.compiled import jitable
from briscola_env.engine.natives import prefetch
from briscola_env.engine.shuffle import Streams, random_below, shuffle_new_deck
from briscola_env.game import rules
from briscola_env.game.actions import has
from briscola_env.game.cards import NUM_CARDS, TOTAL_POINTS
from briscola_env.game.rules import State
from briscola_env.game.variants import Rules

Archive = NDArray[np.int8]
"""By row and hand number, the states of a match's finished hands. Bytes hold their decks and moves."""

_ROWS_AHEAD = 8
_CELLS_A_LINE = 8


@jitable
def fetch_ahead(game: Rules, states: Ints, row: int) -> None:
    """A large batch fits no cache, so a loop over its rows asks early for the parts that a move reads."""
    first = (row + _ROWS_AHEAD) * states.shape[1]
    for cell in range(game.BUSY_CELLS[0], game.BUSY_CELLS[1], _CELLS_A_LINE):
        prefetch(states, first + cell)
    prefetch(states, first + game.BUSY_CELLS[1])


@jitable
def fetch_ahead_to_play(game: Rules, states: Ints, row: int) -> None:
    """Also the next move's cell and the top of the stock, for a nearer row whose own cells have arrived."""
    fetch_ahead(game, states, row)
    nearer = min(row + _ROWS_AHEAD // 2, len(states) - 1)
    first, state = nearer * states.shape[1], states[nearer]
    prefetch(states, first + game.MOVES + state[rules.NUM_MOVES])
    prefetch(states, first + game.cell_drawn_next(state))


@jitable
def begin_episode(game: Rules, state: Ints, streams: Streams, row: int) -> None:
    """At the table that the state already names."""
    deck = state[game.DECK : game.DECK + NUM_CARDS]
    shuffle_new_deck(deck, streams, row)
    game.restart(state)
    game.deal(state, deck, random_below(streams, row, state[rules.PLAYERS]))


@jitable
def go_on(game: Rules, state: Ints, streams: Streams, archive: Archive, row: int) -> None:
    """After a move: if it ended a hand of a match, deal the next."""
    if game.hand_over(state) and not game.episode_over(state):
        for cell in range(len(state)):  # only the sets of cards outgrow a byte, and a record needs none
            archive[row, state[rules.HAND_NUMBER], cell] = state[cell] & 127
        deck = state[game.DECK : game.DECK + NUM_CARDS]
        shuffle_new_deck(deck, streams, row)
        rules.deal_next(state, deck)


@jitable
def lead_for(game: Rules, state: State, seat: int) -> int:
    return game.points_for(state, seat) - game.points_against(state, seat)


@game_kernel
def begin_episodes(game: Rules, _: Encoding, states: Ints, rows: Ints, streams: Streams) -> None:
    for row in rows:
        begin_episode(game, states[row], streams, row)


@game_kernel
def play(game: Rules, _: Encoding, states: Ints, rows: Ints, actions: Ints) -> None:
    for index, row in enumerate(rows):
        game.play(states[row], actions[index])


@game_kernel
def step(
    game: Rules,
    _: Encoding,
    states: Ints,
    actions: Ints,
    streams: Streams,
    archive: Archive,
    by_points: bool,
    autoreset: bool,
) -> tuple[Floats, Flags]:
    """Play a real action in each unfinished row. Return the rewards, and which rows are over."""
    players = states[0, rules.PLAYERS]
    rewards, over = np.zeros((len(states), players), np.float32), np.ones(len(states), np.bool_)
    _step(game, states, actions, streams, archive, by_points, autoreset, rewards, over)
    return rewards, over


@jitable
def _step(
    game: Rules,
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
        fetch_ahead_to_play(game, states, row)
        state = states[row]
        if not game.hand_over(state):
            assert has(game.legal_actions(state), actions[row]), "an illegal action reached the engine"
            _play(game, state, actions[row], by_points, rewards[row])
            go_on(game, state, streams, archive, row)
            over[row] = game.episode_over(state)
        if autoreset and over[row]:
            begin_episode(game, state, streams, row)


@jitable
def _play(game: Rules, state: Ints, action: int, by_points: bool, rewards: Floats) -> None:
    for seat in range(len(rewards) if by_points else 0):
        rewards[seat] = lead_for(game, state, seat)
    game.play(state, action)
    if by_points:
        for seat in range(len(rewards)):
            rewards[seat] = (lead_for(game, state, seat) - int(rewards[seat])) / TOTAL_POINTS
    elif game.episode_over(state):
        for seat in range(len(rewards)):
            rewards[seat] = game.return_for(state, seat)


@game_kernel
def results(game: Rules, _: Encoding, states: Ints, archive: Archive) -> tuple[Ints, Ints]:
    """By row and seat: the returns, and then the leads in card points over all of an episode's hands."""
    shape = len(states), states[0, rules.PLAYERS]
    returns, leads = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
    for row, state in enumerate(states):
        for seat in range(state[rules.PLAYERS]):
            returns[row, seat] = game.return_for(state, seat) if game.episode_over(state) else 0
            leads[row, seat] = lead_for(game, state, seat)
            for hand in range(archive.shape[1] and state[rules.HAND_NUMBER]):
                leads[row, seat] += lead_for(game, archive[row, hand], seat)
    return returns, leads


@game_kernel
def turns(game: Rules, _: Encoding, states: Ints) -> Ints:
    seats = np.empty(len(states), np.int64)
    for row in range(len(states)):
        seats[row] = game.on_turn(states[row])
    return seats


@game_kernel
def movers_views(game: Rules, _: Encoding, states: Ints, rows: Ints) -> Ints:
    views = np.empty((len(rows), game.VIEW_SIZE), np.int64)
    for index, row in enumerate(rows):
        game.copy_view(states[row], states[row, rules.TURN], views[index])
    return views
