"""What Chiamata's critic means by its outputs.

Once a card is called, every seat's game points are one figure times a stake that the rules give, so the
critic need only guess that figure. In the auction it guesses each seat's game points.
"""

import numpy as np

from briscola_env.encoding import chiamata_open
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.game import chiamata
from briscola_env.game.chiamata import SEATS
from briscola_env.game.rules import State

PARTS = RESULT, POINTS = range(2)
"""The outputs for the play: `chiamata.outcome`, and the callers' lead still to come, over 60."""
FIRST_SEAT = len(PARTS)
"""Then those for the auction, from the bidder on: game points, over twice the standing bid's multiplier."""
OUTPUTS = FIRST_SEAT + SEATS


@jitable
def bearing_of(state: State) -> int:
    """All that is needed to read the outputs for a state, three bits each."""
    bearing = chiamata_open.anchor_of(state) | chiamata.multiplier_of(chiamata.bid(state)) << 3
    if chiamata.playing(state):
        bearing |= 1 << 6 | chiamata.caller(state) << 9 | chiamata.partner(state) << 12
    return bearing


@jitable
def _in_play(bearing: int) -> bool:
    return bearing >> 6 & 1 == 1


@jitable
def stake_of(bearing: int, seat: int) -> int:
    """A seat's game points for each unit of an output."""
    share = chiamata.share(seat, bearing >> 9 & 7, bearing >> 12 & 7) if _in_play(bearing) else 2
    return share * (bearing >> 3 & 7)


@jitable
def callers_lead(state: State) -> float:
    """So far, in the unit of the output POINTS."""
    return (2 * chiamata.callers_points(state, chiamata.partner(state)) - chiamata.points_taken(state)) / 60


@jitable
def _output_for(bearing: int, seat: int, part: int) -> int:
    """Or -1, if that value is always 0."""
    if _in_play(bearing):
        return part
    return FIRST_SEAT + chiamata.offset_from(bearing & 7, seat) if part == RESULT else -1


@kernel
def values_by_seat(outputs: Floats, bearings: Ints, players: int) -> Floats:
    values = np.zeros((len(outputs), SEATS, FIRST_SEAT), np.float32)
    for row, bearing in enumerate(bearings):
        for seat in range(SEATS):
            for part in range(FIRST_SEAT):
                output = _output_for(bearing, seat, part)
                if output >= 0:
                    values[row, seat, part] = stake_of(bearing, seat) * outputs[row, output]
    return values


@kernel
def critic_outputs(values: Floats, bearings: Ints) -> Floats:
    """The inverse of `values_by_seat`. NaN stands for an output that means nothing there."""
    outputs = np.full((len(values), OUTPUTS), np.nan, np.float32)
    for row, bearing in enumerate(bearings):
        for seat in range(SEATS):
            for part in range(FIRST_SEAT):
                output = _output_for(bearing, seat, part)
                if output >= 0:
                    outputs[row, output] = values[row, seat, part] / stake_of(bearing, seat)
    return outputs
