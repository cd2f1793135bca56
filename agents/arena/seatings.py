"""Who sits where, in each playing of a deal."""

from typing import NamedTuple

import numpy as np

from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.encoding.arrays import Ints
from briscola_env.game import rules
from briscola_env.game.options import Options
from briscola_env.game.variants import has_partners

ROLES = ("agent", "opponent", "partner")
AGENT, OPPONENT, PARTNER = range(3)


class Drawn(NamedTuple):
    """Whom the pools give for each deal, as places in a duel's list of agents, where the first is 0."""

    opponents: Ints
    """A column for the whole other side, or one for each seat."""
    partners: Ints
    """One column. With no partner, the first agent is its own."""

    def of(self, deals: Ints) -> "Drawn":
        return Drawn(self.opponents[deals], self.partners[deals])

    def seated(self, roles: Ints) -> Ints:
        """The place of the agent in each seat, from the role in it."""
        places: Ints = np.select([roles == OPPONENT, roles == PARTNER], [self.opponents, self.partners])
        return places


def first_seats(options: Options) -> range:
    """A deal is played once with the first agent in each of these seats."""
    return range(SCORINGS[options.variant].playings)


def seatings(options: Options) -> Ints:
    """For each playing of a deal, the role in each seat."""

    def role(seat: int, first: int) -> int:
        if has_partners(options.num_players) and seat == rules.partner(first):
            return PARTNER
        return AGENT if seat == first else OPPONENT

    return np.array(
        [[role(seat, first) for seat in range(options.num_players)] for first in first_seats(options)]
    )
