"""The seatings in which each deal is played, and what a deal then scores."""

import numpy as np

from briscola_env.agents.arena.intervals import Scores
from briscola_env.encoding.arrays import Ints
from briscola_env.game import rules

AGENT, OPPONENT, PARTNER = range(3)
"""The roles: places in a duel's list of agents."""

FIRST_SEATS = (0, 1)
"""A deal is played once with the first agent in each of these seats."""


def seatings(players: int, has_partner: bool) -> Ints:
    """For each playing of a deal, the role in each seat."""

    def role(seat: int, first: int) -> int:
        if rules.side(seat) != rules.side(first):
            return OPPONENT
        return PARTNER if has_partner and seat != first else AGENT

    return np.array([[role(seat, first) for seat in range(players)] for first in FIRST_SEATS])


def deal_scores(returns: np.ndarray) -> Scores:
    """From the first agent's return in each game, its score in each deal: from 0 to 1."""
    scores: Scores = (returns.reshape(-1, len(FIRST_SEATS)).mean(axis=1) + 1) / 2
    return scores
