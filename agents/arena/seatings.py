"""The seatings in which each deal is played, and what a deal then scores."""

from typing import NamedTuple

import numpy as np

from briscola_env.agents.arena.intervals import Scores
from briscola_env.encoding.arrays import Ints
from briscola_env.game import rules
from briscola_env.game.options import CHIAMATA, CLASSIC, Options

AGENT, OPPONENT, PARTNER = range(3)
"""The roles: places in a duel's list of agents."""


class Scale(NamedTuple):
    """What a deal can score: from `lowest` to `highest`, in steps."""

    lowest: float
    highest: float
    step: float


SCALES = {CLASSIC: Scale(0, 1, 0.25), CHIAMATA: Scale(-48, 48, 0.2)}


def first_seats(options: Options) -> range:
    """A deal is played once with the first agent in each of these seats."""
    return range(options.num_players if options.variant == CHIAMATA else 2)


def seatings(options: Options, has_partner: bool) -> Ints:
    """For each playing of a deal, the role in each seat."""

    def role(seat: int, first: int) -> int:
        if options.num_players == 4 and seat == rules.partner(first):
            return PARTNER if has_partner else AGENT
        return AGENT if seat == first else OPPONENT

    return np.array(
        [[role(seat, first) for seat in range(options.num_players)] for first in first_seats(options)]
    )


def deal_scores(options: Options, returns: np.ndarray) -> Scores:
    """From the first agent's return in each game, its score in each deal: from 0 to 1, or in game points."""
    means: Scores = returns.reshape(-1, len(first_seats(options))).mean(axis=1)
    return means if options.variant == CHIAMATA else (means + 1) / 2
