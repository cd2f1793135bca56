"""Choosing among the legal actions by a rating of each."""

import math
from collections.abc import Callable
from typing import Any

from briscola_env.engine.compiled import jitable
from briscola_env.game import rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.rules import NO_ACTION, State

EXCHANGE_WORTH = 200.0  # more than any card, since an exchange costs no turn


@jitable
def best_rated(rate: Callable[..., float], state: State, details: tuple[Any, ...]) -> tuple[int, float]:
    """The action with the highest `rate(state, action, *details)`, and its rating. The lowest wins a tie."""
    choice, best, left = NO_ACTION, -math.inf, rules.legal_actions(state)
    while left:
        rating = rate(state, lowest(left), *details)
        if rating > best:
            choice, best = lowest(left), rating
        left &= left - 1
    return choice, best


@jitable
def exchange_value(view: State, action: int) -> float:
    """The bots make every exchange that they can."""
    return EXCHANGE_WORTH + (action == rules.plain_exchange(view))


@jitable
def price_of(card: int, trump: int) -> int:
    """Less than 20: any trump is dearer than any other card."""
    return card % 10 + (10 if card // 10 == trump else 0)


@jitable
def chance_of_any(cards: int, unseen: int, draws: int) -> float:
    """That at least one of `cards` is among so many drawn from `unseen`."""
    total, others, none = count(unseen), count(unseen & ~cards), 1.0
    for drawn in range(min(draws, total)):
        none *= max(0, others - drawn) / (total - drawn)
    return 1 - none
