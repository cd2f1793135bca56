"""The compiled loop under the Gymnasium environments: it takes each game as far as it can in one visit."""

import numpy as np

from briscola_env.engine.batch import Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.shuffle import Streams, random_below, shuffle_new_deck
from briscola_env.envs.encoder import NO_ACTION, automatic_exchange, look
from briscola_env.game import read, rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.rules import State

# The notes have a column for each game, and these rows. First the info:
INFO_KEYS = ("seat", "opponent", "points", "opponent_points", "outcome")
SEAT, OPPONENT, POINTS, OPPONENT_POINTS, OUTCOME = range(len(INFO_KEYS))
OVER = 5
GAIN = 6  # the points that the learner's side took since its last action, less the other side's
RANDOM_SEATS = 7  # the set of seats that the random bot plays
NOTES_SIZE = 8


@kernel
def advance(
    states: Ints,
    rows: Ints,
    actions: Ints,
    notes: Ints,
    sights: Ints,
    deals: Streams,
    luck: Streams,
    slots: bool,
    relabel_suits: bool,
) -> Ints:
    """Play one legal action or NO_ACTION a row, then every move that needs nobody asked.

    Return the rows that wait for an agent. For the others, the notes and the learner's sight are fresh.
    """
    waiting, waiters, deck = np.empty(len(rows), np.int64), 0, np.empty(NUM_CARDS, np.int64)
    for index in range(len(rows)):
        row = rows[index]
        _play_on(states, row, actions[index], notes, deals, luck, deck, slots)
        waiting[waiters] = row
        waiters += not _report(states, row, notes, sights, slots, relabel_suits)
    return waiting[:waiters]


@jitable
def _play_on(
    states: Ints, row: int, action: int, notes: Ints, deals: Streams, luck: Streams, deck: Ints, slots: bool
) -> None:
    state, seat = states[row], notes[SEAT, row]
    while True:
        if action != NO_ACTION:
            before = rules.lead(state)
            rules.play(state, action)
            notes[GAIN, row] += _sign(seat) * (rules.lead(state) - before)
        if rules.hand_over(state):
            if rules.episode_over(state):
                return
            shuffle_new_deck(deck, deals, row)
            rules.deal(state, deck, rules.next_dealer(state))
        if read.turn(state) == seat:
            action = automatic_exchange(state) if slots else NO_ACTION
            if action == NO_ACTION:
                return
        elif notes[RANDOM_SEATS, row] >> read.turn(state) & 1:
            action = _random_action(state, luck, row)
        else:
            return


@jitable
def _report(states: Ints, row: int, notes: Ints, sights: Ints, slots: bool, relabel_suits: bool) -> bool:
    """Bring the notes and the sight up to date, unless an agent is still to move."""
    state, seat = states[row], notes[SEAT, row]
    over = rules.episode_over(state)
    if not over and read.turn(state) != seat:
        return False
    look(state, seat, slots, relabel_suits, sights[row])
    notes[POINTS, row] = read.points_for(state, seat)
    notes[OPPONENT_POINTS, row] = read.points_against(state, seat)
    notes[OUTCOME, row] = _sign(seat) * rules.outcome(state) if over else 0
    notes[OVER, row] = over
    return True


@jitable
def _sign(seat: int) -> int:
    """Turns a figure for side 0 into one for the seat's side."""
    return 1 - 2 * (seat % 2)


@jitable
def _random_action(state: State, luck: Streams, row: int) -> int:
    """The random bot, on the game's own stream: with its one generator, games would depend on each other."""
    legal = rules.legal_actions(state)
    skipped = random_below(luck, row, count(legal))
    for place in range(4):  # three cards and two exchanges at most; a fixed count spares a branch
        legal &= legal - (place < skipped)
    return lowest(legal)
