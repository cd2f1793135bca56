"""The compiled loop under the Gymnasium environments: it takes each game as far as it can in one visit."""

import numpy as np

from briscola_env.agents.bots import lots
from briscola_env.encoding.arrays import Ints
from briscola_env.encoding.variants import Encoding
from briscola_env.engine.by_game import game_kernel
from briscola_env.engine.compiled import jitable
from briscola_env.engine.moves import Archive, fetch_ahead_to_play, go_on, lead_for
from briscola_env.engine.shuffle import Streams, random_below
from briscola_env.envs.encoder import encode_seat
from briscola_env.game import read, rules
from briscola_env.game.rules import NO_ACTION
from briscola_env.game.variants import Rules

# The status has a column for each game, and these rows. First the info:
INFO_KEYS = ("seat", "opponent", "points", "opponent_points", "outcome", "partner")
SEAT, OPPONENT, POINTS, OPPONENT_POINTS, OUTCOME, PARTNER = range(len(INFO_KEYS))
OVER = 6
RETURN = 7  # as `Game.returns`
GAIN = 8  # the points that the learner's side took since its last action, less the other side's
RANDOM_SEATS = 9  # the set of seats that the random bot plays
STATUS_SIZE = 10


@game_kernel
def advance(
    game: Rules,
    encoding: Encoding,
    states: Ints,
    deals: Streams,
    archive: Archive,
    rows: Ints,
    actions: Ints,
    status: Ints,
    bot_streams: Streams,
    slots: bool,
    naming: int,
    words: Ints,
    choices: Ints,
) -> Ints:
    """Play one legal action or NO_ACTION a row, then every move that needs nobody asked.

    Return the rows that wait for an agent. For the others, the status, words and choices are fresh.
    """
    waiting, waiters = np.empty(len(rows), np.int64), 0
    for index in range(len(rows)):
        row = rows[index]
        fetch_ahead_to_play(game, states, row)
        _play_on(game, states, row, actions[index], status, deals, archive, bot_streams, slots)
        waiting[waiters] = row
        waiters += not _report(game, encoding, states, row, status, slots, naming, words, choices)
    return waiting[:waiters]


@jitable
def _play_on(
    game: Rules,
    states: Ints,
    row: int,
    action: int,
    status: Ints,
    deals: Streams,
    archive: Archive,
    bot_streams: Streams,
    slots: bool,
) -> None:
    state, seat = states[row], status[SEAT, row]
    while True:
        if action != NO_ACTION:
            before = lead_for(game, state, seat)
            game.play(state, action)
            status[GAIN, row] += lead_for(game, state, seat) - before
            go_on(game, state, deals, archive, row)
        if game.hand_over(state):
            return
        if read.turn(state) == seat:
            action = rules.plain_exchange(state) if slots else NO_ACTION
            if action == NO_ACTION:
                return
        elif status[RANDOM_SEATS, row] & (1 << read.turn(state)):
            action = _random_action(game.legal_actions(state), bot_streams, row)
        else:
            return


@jitable
def _report(
    game: Rules,
    encoding: Encoding,
    states: Ints,
    row: int,
    status: Ints,
    slots: bool,
    naming: int,
    words: Ints,
    choices: Ints,
) -> bool:
    """Bring what the learner is told up to date, unless an agent is still to move."""
    state, seat = states[row], status[SEAT, row]
    over = game.hand_over(state)
    if not over and read.turn(state) != seat:
        return False
    choices[row] = encode_seat(game, encoding, state, seat, slots, naming, words[row])
    status[POINTS, row] = game.points_for(state, seat)
    status[OPPONENT_POINTS, row] = game.points_against(state, seat)
    status[RETURN, row] = game.return_for(state, seat) if over else 0
    status[OUTCOME, row] = min(1, max(-1, status[RETURN, row]))
    status[OVER, row] = over
    return True


@jitable
def _random_action(legal: int, streams: Streams, row: int) -> int:
    """The random bot, on the game's own stream: with its one generator, games would depend on each other."""
    return lots.action_of(legal, random_below(streams, row, lots.lots_for(legal)))
