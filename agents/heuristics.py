"""The rule-based bots: random, greedy and heuristic."""

import numpy as np

from briscola_env.agents import endgame
from briscola_env.agents.base import ArrayAgent
from briscola_env.game import rules
from briscola_env.game.batch import Ints
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import EXCHANGE_SEVEN, EXCHANGE_TWO, ONE_SUIT
from briscola_env.game.compiled import jitable, kernel
from briscola_env.game.rules import State

# What `heuristic` believes, in card points.
TRUMP_WORTH = 4.0  # of keeping any trump, on top of its points
TRUMP_RANK_WORTH = 0.5  # more for each rank above the two
PLAIN_POINTS_WORTH = 0.2  # the share of a plain card's points that keeping it should bring home
PLAIN_RANK_WORTH = 0.05
LEAD_COST = 2.0  # of taking a trick, and so having to lead the next
OVERTAKE_POINTS = 6.0  # what an opponent adds to a trick when it overtakes in the suit led
TRUMPED_STAKE = 10.0  # the stake at which a player holding a trump is sure to use it
WINNING_BONUS = 30.0  # for a trick that takes a side past 60


class RandomAgent(ArrayAgent):
    """Any legal action, each as likely."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = np.random.default_rng(seed)

    def act_rows(self, views: Ints) -> Ints:
        return _random_actions(views, self._rng.random(len(views)))


class GreedyAgent(ArrayAgent):
    """Takes a trick as cheaply as it can, and otherwise plays its cheapest card."""

    def act_rows(self, views: Ints) -> Ints:
        return _greedy_actions(views)


class HeuristicAgent(ArrayAgent):
    """Counts cards to weigh what each card would win now against what it is worth later."""

    def act_rows(self, views: Ints) -> Ints:
        return _heuristic_actions(views)


@kernel
def _random_actions(views: Ints, draws: np.ndarray) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        legal = rules.legal_actions(views[row])
        for _ in range(int(draws[row] * count(legal))):
            legal &= legal - 1
        actions[row] = lowest(legal)
    return actions


@kernel
def _greedy_actions(views: Ints) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        actions[row] = _greedy(views[row])
    return actions


@kernel
def _heuristic_actions(views: Ints) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        actions[row] = _heuristic(views[row])
    return actions


@jitable
def best_exchange(state: State) -> int:
    """An exchange open to the seat on turn, or -1. The 7 goes first, since the 2 can then take it back."""
    legal = rules.legal_actions(state)
    if legal >> EXCHANGE_SEVEN & 1:
        return EXCHANGE_SEVEN
    return EXCHANGE_TWO if legal >> EXCHANGE_TWO & 1 else -1


@jitable
def _greedy(view: State) -> int:
    if best_exchange(view) >= 0:
        return best_exchange(view)
    seat, trump = view[rules.TURN], view[rules.TRUMP]
    cards = view[rules.HANDS + seat]
    if view[rules.TRICK_SIZE] and view[rules.BEST_SEAT] % 2 != seat % 2:
        cards = cards & rules.cards_beating(view[rules.BEST_CARD], trump) or cards
    choice, cheapest = -1, 99
    while cards:
        card = lowest(cards)
        price = card % 10 + (10 if card // 10 == trump else 0)
        if price < cheapest:
            choice, cheapest = card, price
        cards &= cards - 1
    return choice


@jitable
def _heuristic(view: State) -> int:
    if best_exchange(view) >= 0:
        return best_exchange(view)
    if endgame.is_endgame(view):
        return endgame.best_card(view)[0]
    choice, best, cards = -1, -np.inf, view[rules.HANDS + view[rules.TURN]]
    while cards:
        card = lowest(cards)
        value = _trick_value(view, card) - _worth_keeping(view, card)
        if value > best:
            choice, best = card, value
        cards &= cards - 1
    return choice


@jitable
def _worth_keeping(view: State, card: int) -> float:
    if card // 10 == view[rules.TRUMP]:
        return TRUMP_WORTH + TRUMP_RANK_WORTH * (card % 10) + rules.points(card)
    return PLAIN_POINTS_WORTH * rules.points(card) + PLAIN_RANK_WORTH * (card % 10)


@jitable
def _trick_value(view: State, card: int) -> float:
    """The points that our side can expect from this trick, less theirs, if we play `card`."""
    players, seat, trump = view[rules.PLAYERS], view[rules.TURN], view[rules.TRUMP]
    best, ours = card, 1.0  # the card that is taking the trick, and the chance that the trick is ours
    if view[rules.TRICK_SIZE] and not rules.beats(card, view[rules.BEST_CARD], trump):
        best, ours = view[rules.BEST_CARD], 1.0 if view[rules.BEST_SEAT] % 2 == seat % 2 else 0.0
    stake = view[rules.STAKE] + rules.points(card)
    beating, trumps = rules.cards_beating(best, trump), ONE_SUIT << 10 * trump

    added = 0.0  # the points that later players overtake with, for us or against us
    for offset in range(1, players - view[rules.TRICK_SIZE]):
        later = (seat + offset) % players
        in_suit = _chance_of_holding(view, later, beating & ~trumps)
        trumping = _chance_of_holding(view, later, beating & trumps) * min(1.0, stake / TRUMPED_STAKE)
        overtakes = 1 - (1 - in_suit) * (1 - trumping)
        if offset == 2:
            ours += (1 - ours) * overtakes / 2  # the partner must also beat the player between us
        else:
            added -= ours * in_suit * OVERTAKE_POINTS
            ours *= 1 - overtakes

    side = seat % 2
    won = stake - LEAD_COST + (WINNING_BONUS if 60 - stake < view[rules.POINTS + side] <= 60 else 0)
    lost = stake + (WINNING_BONUS if 60 - stake < view[rules.POINTS + 1 - side] <= 60 else 0)
    return ours * won - (1 - ours) * lost + added


@jitable
def _chance_of_holding(view: State, seat: int, cards: int) -> float:
    """The chance that another seat holds at least one of `cards`."""
    shown = view[rules.SHOWN + seat]
    if shown & cards:
        return 1.0
    unseen = rules.unseen_cards(view, view[rules.TURN])
    total, others = count(unseen), count(unseen & ~cards)
    none = 1.0
    for drawn in range(rules.hand_size(view, seat) - count(shown)):
        none *= max(0, others - drawn) / (total - drawn)
    return 1 - none
