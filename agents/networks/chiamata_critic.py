"""What Chiamata's critic means by its outputs.

Once a card is called, every seat's game points are one figure times a stake that the rules give, so the
critic need only guess that figure. In the auction it guesses each seat's game points.
"""

from collections.abc import Callable

import numpy as np

from briscola_env.agents.networks.parts import PARTS, RESULT
from briscola_env.encoding import chiamata_open
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.game import chiamata
from briscola_env.game.chiamata import SEATS
from briscola_env.game.rules import State

# The outputs begin with the parts for the play: `chiamata.outcome`, and the callers' lead to come, over 60.
FIRST_SEAT = PARTS
"""Then those for the auction, from the bidder on: game points, over twice the standing bid's multiplier."""
OUTPUTS = FIRST_SEAT + SEATS


@jitable
def key_of(state: State) -> int:
    """All that is needed to read the outputs for a state, three bits each."""
    key = chiamata_open.anchor_of(state) | chiamata.multiplier_of(chiamata.bid(state)) << 3
    if chiamata.playing(state):
        key |= 1 << 6 | chiamata.caller(state) << 9 | chiamata.partner(state) << 12
    return key


@jitable
def _in_play(key: int) -> bool:
    return key >> 6 & 1 == 1


@jitable
def stake_of(key: int, seat: int) -> int:
    """A seat's game points for each unit of an output."""
    share = chiamata.share(seat, key >> 9 & 7, key >> 12 & 7) if _in_play(key) else 2
    return share * (key >> 3 & 7)


@jitable
def callers_lead(state: State) -> float:
    """So far, in the unit of the output POINTS."""
    return (2 * chiamata.callers_points(state, chiamata.partner(state)) - chiamata.points_taken(state)) / 60


@jitable
def _output_for(key: int, seat: int, part: int) -> int:
    """Or -1, if that value is always 0."""
    if _in_play(key):
        return part
    return FIRST_SEAT + chiamata.offset_from(key & 7, seat) if part == RESULT else -1


def values_for(critic: Callable[[Ints], Floats], states: Ints, rows: Ints, seats: Ints) -> Floats:
    """The game points that a seat can expect in each of these states."""
    words, keys = _encode(states, rows)
    values: Floats = values_by_seat(critic(words), keys, SEATS)[np.arange(len(rows)), seats, RESULT]
    return values


@kernel
def _encode(states: Ints, rows: Ints) -> tuple[Ints, Ints]:
    words, keys = np.empty((len(rows), chiamata_open.WORDS), np.int64), np.empty(len(rows), np.int64)
    for index, row in enumerate(rows):
        chiamata_open.encode(states[row], words[index])
        keys[index] = key_of(states[row])
    return words, keys


@kernel
def values_by_seat(outputs: Floats, keys: Ints, players: int) -> Floats:
    values = np.zeros((len(outputs), SEATS, FIRST_SEAT), np.float32)
    for row, key in enumerate(keys):
        for seat in range(SEATS):
            for part in range(FIRST_SEAT):
                output = _output_for(key, seat, part)
                if output >= 0:
                    values[row, seat, part] = stake_of(key, seat) * outputs[row, output]
    return values


@kernel
def critic_outputs(values: Floats, keys: Ints) -> Floats:
    """The inverse of `values_by_seat`. NaN stands for an output that means nothing there."""
    outputs = np.full((len(values), OUTPUTS), np.nan, np.float32)
    for row, key in enumerate(keys):
        for seat in range(SEATS):
            for part in range(FIRST_SEAT):
                output = _output_for(key, seat, part)
                if output >= 0:
                    outputs[row, output] = values[row, seat, part] / stake_of(key, seat)
    return outputs
