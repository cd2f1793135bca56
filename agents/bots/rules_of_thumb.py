"""Players who follow the usual rules of thumb and count no cards, as many people do.

The trainer's league seats them, and Expert's search allows that another seat may be one.
"""

import numpy as np

from briscola_env.agents.bots.choice import best_rated, exchange_value
from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.compiled import jitable, rows_kernel
from briscola_env.game import read, rules
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.rules import State

TEMPERAMENTS = CAUTIOUS, MODERATE, EAGER = range(3)
_STAKE_WORTH_A_TRUMP = (10, 4, 2)  # by temperament
_TRUMP_PRICE = (5.0, 3.5, 4.5)  # the points that it would sooner give away than a small trump
_BY_THE_BOOK = 6.0  # how much better it likes a card that a rule calls for


class RuleOfThumbAgent(BuiltInAgent):
    def __init__(self, temperament: int) -> None:
        self._temperament = temperament

    def act_rows(self, views: Ints) -> Ints:
        return _actions(views, self._temperament)


@rows_kernel
def _actions(views: Ints, temperament: int) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        actions[row] = best_rated(rule_of_thumb_value, views[row], (temperament,))[0]
    return actions


@jitable
def rule_of_thumb_value(view: State, action: int, temperament: int) -> float:
    """How much it likes a legal action, on a scale of about a card point."""
    if action >= NUM_CARDS:
        return exchange_value(view, action)
    trump, points = read.trump(view), rules.points(action)
    is_trump = action // 10 == trump
    price = points + 0.3 * (action % 10) + is_trump * (_TRUMP_PRICE[temperament] + points)
    if read.trick_size(view) == 0:
        return -price  # lead the cheapest card
    best = read.best_card(view)
    risks_points = read.trick_size(view) == read.players(view) - 1 or temperament == EAGER
    if read.best_is_ours(view):
        looks_safe = risks_points or (temperament == MODERATE and best // 10 == trump)
        if looks_safe and points and not is_trump:
            return _BY_THE_BOOK + points  # load the partner's trick
    elif rules.beats(action, best, trump):
        if is_trump and read.stake(view) >= _STAKE_WORTH_A_TRUMP[temperament]:
            return _BY_THE_BOOK - 0.5 * (action % 10)  # trump a rich trick, as low as will do
        if not is_trump and (risks_points or points < 10) and read.stake(view) + points > 0:
            return _BY_THE_BOOK + 1 + points  # take in the suit led, as high as may be
    return -price
