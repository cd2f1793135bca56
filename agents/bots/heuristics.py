"""The classic game's rule-based bots: random, greedy and heuristic."""

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.bots import endgame
from briscola_env.agents.bots.choice import best_rated, chance_of_any, exchange_value, price_of
from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.compiled import jitable, rows_kernel
from briscola_env.game import read, rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_ACTIONS, NUM_CARDS, ONE_SUIT
from briscola_env.game.rules import State

# What `heuristic` believes, in card points. These were tuned against `greedy` and against itself.
TRUMP_WORTH = 1.5  # of keeping any trump
TRUMP_RANK_WORTH = 0.85  # more for each rank above the two
TRUMP_POINTS_WORTH = 1.9  # more for each of its points
PLAIN_POINTS_WORTH = 0.5  # of keeping a plain card, for each of its points
PLAIN_RANK_WORTH = 0.01  # so that the weakest of two worthless cards goes first
OVERTAKE_POINTS = 4.0  # what an opponent adds to a trick when it overtakes in the suit led
FED_POINTS = 3.0  # what a later player adds to a trick that its partner is taking
TRUMPED_STAKE = 10.0  # the stake at which a player holding a trump is sure to use it
FACE_UP_SHARE = 0.9  # of the face-up card's worth, which the side that loses the last draw's trick gains
WINNING_BONUS = 28.0  # for a trick that takes a side past 60


class RandomAgent(BuiltInAgent):
    """Any legal action, each as likely."""

    draws = True

    def __init__(self, seed: int | None = None) -> None:
        self._rng = np.random.default_rng(seed)

    def act_rows(self, views: Ints) -> Ints:
        return _random_actions(views, self._rng.random(len(views)))

    def chances(self, views: Ints) -> NDArray[np.float64]:
        legal = np.array([rules.legal_actions(view) for view in views.tolist()])
        masks = legal[:, None] >> np.arange(NUM_ACTIONS) & 1
        evenly: NDArray[np.float64] = masks / masks.sum(axis=1, keepdims=True)
        return evenly


class GreedyAgent(BuiltInAgent):
    """Takes a trick as cheaply as it can, and otherwise plays its cheapest card."""

    def act_rows(self, views: Ints) -> Ints:
        return _greedy_actions(views)


class HeuristicAgent(BuiltInAgent):
    """Counts cards to weigh what each card would win now against what it is worth later."""

    def act_rows(self, views: Ints) -> Ints:
        return _heuristic_actions(views)


@rows_kernel
def _random_actions(views: Ints, draws: np.ndarray) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        legal = rules.legal_actions(views[row])
        for _ in range(int(draws[row] * count(legal))):
            legal &= legal - 1
        actions[row] = lowest(legal)
    return actions


@rows_kernel
def _greedy_actions(views: Ints) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        actions[row] = best_rated(_greedy_value, views[row], ())[0]
    return actions


@rows_kernel
def _heuristic_actions(views: Ints) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        actions[row] = best_rated(heuristic_value, views[row], ())[0]
    return actions


@jitable
def _greedy_value(view: State, action: int) -> float:
    if action >= NUM_CARDS:
        return exchange_value(view, action)
    trump = read.trump(view)
    is_theirs = read.trick_size(view) > 0 and not read.best_is_ours(view)
    takes = is_theirs and rules.beats(action, read.best_card(view), trump)
    return (20.0 if takes else 0.0) - price_of(action, trump)


@jitable
def heuristic_value(view: State, action: int) -> float:
    """What `heuristic` thinks of a legal action, in card points."""
    if action >= NUM_CARDS:
        return exchange_value(view, action)
    if endgame.is_endgame(view):
        return float(endgame.card_value(view, action))
    return _trick_value(view, action) - _worth_keeping(view, action)


@jitable
def _worth_keeping(view: State, card: int) -> float:
    if card // 10 == read.trump(view):
        return TRUMP_WORTH + TRUMP_RANK_WORTH * (card % 10) + TRUMP_POINTS_WORTH * rules.points(card)
    return PLAIN_POINTS_WORTH * rules.points(card) + PLAIN_RANK_WORTH * (card % 10)


@jitable
def _trick_value(view: State, card: int) -> float:
    """The points that our side can expect from this trick, less theirs, if we play `card`."""
    players, seat, trump = read.players(view), read.turn(view), read.trump(view)
    best, ours = card, 1.0  # the card that is taking the trick, and the chance that the trick is ours
    if read.trick_size(view) and not rules.beats(card, read.best_card(view), trump):
        best, ours = read.best_card(view), 1.0 if read.best_is_ours(view) else 0.0
    stake = read.stake(view) + rules.points(card)
    beating, trumps = rules.cards_beating(best, trump), ONE_SUIT << 10 * trump

    added = 0.0  # the points that later players put in, for us less against us
    for offset in range(1, players - read.trick_size(view)):
        later = rules.seat_after(view, seat, offset)
        in_suit = _chance_of_holding(view, later, beating & ~trumps)
        trumping = _chance_of_holding(view, later, beating & trumps) * min(1.0, (stake + 1) / TRUMPED_STAKE)
        overtakes = 1 - (1 - in_suit) * (1 - trumping)
        if later == rules.partner(seat):
            added += ours * FED_POINTS
            ours += (1 - ours) * overtakes / 2  # the partner must also beat the player between us
        else:
            added -= ours * in_suit * OVERTAKE_POINTS + (1 - ours) * FED_POINTS
            ours *= 1 - overtakes

    won = stake + _winning_bonus(read.points_for(view, seat), stake)
    lost = stake + _winning_bonus(read.points_against(view, seat), stake)
    if rules.stock_size(view) == players:
        face_up = FACE_UP_SHARE * _worth_keeping(view, read.face_up(view))
        won, lost = won - face_up, lost - face_up
    return ours * won - (1 - ours) * lost + added


@jitable
def _winning_bonus(points: int, stake: int) -> float:
    return WINNING_BONUS if points <= 60 < points + stake else 0.0


@jitable
def _chance_of_holding(view: State, seat: int, cards: int) -> float:
    """The chance that another seat holds at least one of `cards`."""
    shown = read.shown(view, seat)
    if shown & cards:
        return 1.0
    unseen = rules.unseen_cards(view, read.turn(view))
    return chance_of_any(cards, unseen, rules.hand_size(view, seat) - count(shown))
