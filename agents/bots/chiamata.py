"""Chiamata's rule-based bots: random, greedy, and heuristic in several temperaments."""

import math

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.bots import lots
from briscola_env.agents.bots.choice import best_rated, chance_of_any, price_of
from briscola_env.agents.built_in import BuiltInAgent, drawn
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.compiled import jitable, rows_kernel
from briscola_env.game import chiamata, dealings, read, rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import BID_TWO, FIRST_CALL, ONE_SUIT, PASS
from briscola_env.game.chiamata import SEATS
from briscola_env.game.rules import NOBODY, State

TEMPERAMENTS = ("plain", "jumping", "timid", "lone", "sly", "unwary")
PLAIN, JUMPING, TIMID, LONE, SLY, UNWARY = range(len(TEMPERAMENTS))

# What `heuristic` believes.
# In the auction, in the worth of a small trump:
HONOUR_WORTH = 0.16  # more for each of a trump's points
SIDE_POINTS_WORTH = 0.02  # of each point in the other suits
CONTRACT_WORTH = 6.6  # what the caller's trumps and the called card must come to
TARGET_WORTH = 0.14  # more for each point above 61
# Of a seat's being the partner, in log-odds:
OFFERED_ODDS = 1.6  # for a carico offered to the caller; a court counts a third
GAVE_ODDS = 0.6  # for a carico that the caller took
OVERTOOK_ODDS = 0.9  # against, for each time that it overtook the caller
LONE_CHANCE = 0.03  # the caller's own weight, where another seat's is 1
# In the play, in card points:
TRUMP_WORTH = 5.0  # of keeping a trump at the first trick
TRUMP_RANK_WORTH = 0.6  # more for each rank above the two
TRUMP_POINTS_WORTH = 1.4  # more for each of its points
PLAIN_POINTS_WORTH = 0.1  # of keeping a plain card, for each of its points
FED_POINTS = 5.0  # what a later player adds to a trick that its side is taking
TRUMPED_STAKE = 12.0  # the stake at which a player holding a trump is sure to use it
CALLERS_DRAWS = 2.0  # the caller holds a trump as if it had so many times the cards


class RandomAgent(BuiltInAgent):
    """It moves by `lots`."""

    draws = True

    def __init__(self, seed: int | None = None) -> None:
        self._rng = np.random.default_rng(seed)

    def act_rows(self, views: Ints) -> Ints:
        return drawn(self.chances(views), self._rng)

    def chances(self, views: Ints) -> NDArray[np.float64]:
        return _random_chances(views)


class GreedyAgent(BuiltInAgent):
    """Bids down to the 2 on a suit of four, and takes as cheaply as it can what no known ally is taking."""

    def act_rows(self, views: Ints) -> Ints:
        return _greedy_actions(views)


class HeuristicAgent(BuiltInAgent):
    """Bids by its hand, guesses the sides from the play, and weighs each card against its later worth.

    The other temperaments are people's: `jumping` bids its limit at once, `timid` underbids, `lone` calls
    its own card on a strong hand, `sly` plays against the caller while it can hide, and `unwary` guesses
    nothing.
    """

    def __init__(self, temperament: int = PLAIN) -> None:
        self.name, self._temperament = f"heuristic ({TEMPERAMENTS[temperament]})", temperament

    def act_rows(self, views: Ints) -> Ints:
        return _heuristic_actions(views, self._temperament)


@rows_kernel
def _random_chances(views: Ints) -> NDArray[np.float64]:
    chances = np.zeros((len(views), chiamata.NUM_ACTIONS))
    for row in range(len(views)):
        legal = chiamata.legal_actions(views[row])
        for lot in range(lots.lots_for(legal)):
            chances[row, lots.action_of(legal, lot)] += 1 / lots.lots_for(legal)
    return chances


@rows_kernel
def _greedy_actions(views: Ints) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        view = views[row]
        if chiamata.playing(view):
            actions[row] = best_rated(_greedy_value, view, ())[0]
            continue
        suit, bid = 0, chiamata.bid(view) + 1
        for other in range(1, 4):
            if (count(_held(view, other)), _held(view, other)) > (
                count(_held(view, suit)),
                _held(view, suit),
            ):
                suit = other
        while bid <= BID_TWO and _held(view, suit) >> chiamata.rank_of(bid) & 1:
            bid += 1
        bids = bid <= BID_TWO and count(_held(view, suit)) >= 4
        actions[row] = (bid if bids else PASS) if chiamata.bidding(view) else FIRST_CALL + suit
    return actions


@jitable
def _greedy_value(view: State, card: int) -> float:
    seat, trump = read.turn(view), read.trump(view)
    partner, takes = chiamata.partner_known_to(view, seat), False
    if read.trick_size(view) and rules.beats(card, read.best_card(view), trump):
        takes = partner == NOBODY or not _allied(view, partner, seat, chiamata.best_seat(view))
    return (20.0 if takes else 0.0) - price_of(card, trump)


@rows_kernel
def _heuristic_actions(views: Ints, temperament: int) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        view = views[row]
        if chiamata.playing(view):
            actions[row] = best_rated(card_value, view, (temperament,))[0]
        elif chiamata.bidding(view):
            actions[row] = _bid(view, temperament)
        else:
            actions[row] = FIRST_CALL + _best_suit(view, chiamata.bid(view), temperament)[0]
    return actions


@jitable
def _held(view: State, suit: int) -> int:
    return read.hand(view, read.turn(view)) >> 10 * suit & ONE_SUIT


@jitable
def _bid(view: State, temperament: int) -> int:
    """The next bid that its hand can bear, if there is one."""
    choice, needed = PASS, CONTRACT_WORTH + (1.2 if temperament == TIMID else 0.0)
    for bid in range(chiamata.bid(view) + 1, FIRST_CALL):
        if _best_suit(view, bid, temperament)[1] >= needed + TARGET_WORTH * (chiamata.target_of(bid) - 61):
            choice = bid
            if temperament != JUMPING or bid >= BID_TWO:
                break
        elif bid >= BID_TWO:
            break
    return choice


@jitable
def _best_suit(view: State, bid: int, temperament: int) -> tuple[int, float]:
    """The suit to call after this bid, and what the callers' cards would then be worth."""
    rank, choice, best = chiamata.rank_of(bid), 0, -math.inf
    for suit in range(4):
        worth, left = 0.0, read.hand(view, read.turn(view))
        while left:
            points = rules.points(lowest(left))
            worth += 1 + HONOUR_WORTH * points if lowest(left) // 10 == suit else SIDE_POINTS_WORTH * points
            left &= left - 1
        if not _held(view, suit) >> rank & 1:
            worth += 1 + HONOUR_WORTH * rules.points(rank)
        else:
            worth -= 1.0 if temperament == LONE else 3.0  # for having no partner
        if worth > best and _held(view, suit):
            choice, best = suit, worth
    return choice, best


@jitable
def card_value(view: State, card: int, temperament: int) -> float:
    """What `heuristic` thinks of a card, in card points."""
    seat, total, value = read.turn(view), 0.0, 0.0
    partner = chiamata.partner_known_to(view, seat)
    if temperament == SLY and partner == seat != chiamata.caller(view) and read.tricks(view) < 4:
        keeps_quiet = card == chiamata.called_card(view)
        return _trick_value(view, card, NOBODY) - _worth_keeping(view, card) - (30.0 if keeps_quiet else 0.0)
    if partner != NOBODY:
        return _trick_value(view, card, partner) - _worth_keeping(view, card)
    for other in range(SEATS):
        if other != seat:
            weight = _partner_weight(view, other, temperament)
            total, value = total + weight, value + weight * _trick_value(view, card, other)
    return value / total - _worth_keeping(view, card)


@jitable
def _partner_weight(view: State, seat: int, temperament: int) -> float:
    caller, odds = chiamata.caller(view), 0.0
    if seat == caller:
        return LONE_CHANCE
    for other in range(0 if temperament == UNWARY else SEATS):
        tallies = chiamata.dealings_with(view, seat, other)
        offered = _times(tallies, dealings.OFFERED_CARICO) + _times(tallies, dealings.OFFERED_COURT) / 3
        help_given = OFFERED_ODDS * offered + GAVE_ODDS * _times(tallies, dealings.GAVE_CARICO)
        if other == caller:
            odds += help_given - OVERTOOK_ODDS * _times(tallies, dealings.OVERTOOK)
        else:
            odds -= help_given / 2
    return math.exp(odds)


@jitable
def _times(tallies: int, kind: int) -> int:
    return count(tallies >> kind & 3)


@jitable
def _allied(view: State, partner: int, seat: int, other: int) -> bool:
    callers = chiamata.caller(view), partner
    return (seat in callers) == (other in callers)


@jitable
def _worth_keeping(view: State, card: int) -> float:
    if card // 10 != read.trump(view):
        return PLAIN_POINTS_WORTH * rules.points(card) + 0.01 * (card % 10)
    fading = 1 - read.tricks(view) / 16
    return fading * (TRUMP_WORTH + TRUMP_RANK_WORTH * (card % 10) + TRUMP_POINTS_WORTH * rules.points(card))


@jitable
def _trick_value(view: State, card: int, partner: int) -> float:
    """The points that our side can expect from this trick, less theirs, if that seat is the partner."""
    seat, trump = read.turn(view), read.trump(view)
    best, ours = card, 1.0  # the card that is taking the trick, and the chance that the trick is ours
    if read.trick_size(view) and not rules.beats(card, read.best_card(view), trump):
        best, ours = (
            read.best_card(view),
            1.0 if _allied(view, partner, seat, chiamata.best_seat(view)) else 0.0,
        )
    stake = read.stake(view) + rules.points(card)
    unseen = chiamata.unseen_cards(view, seat)
    beating = rules.cards_beating(best, trump) & unseen
    trumps, called = ONE_SUIT << 10 * trump, 1 << chiamata.called_card(view)

    added, untouched = 0.0, 1.0  # the points that later players put in; the chance that `best` still stands
    for offset in range(1, SEATS - read.trick_size(view)):
        later = chiamata.seat_after(seat, offset)
        size = chiamata.hand_size(view, later)
        draws = int(CALLERS_DRAWS * size) if later == chiamata.caller(view) else size
        holds = (
            1.0
            if later == partner and beating & called
            else chance_of_any(beating & trumps & ~called, unseen, draws)
        )
        in_suit = untouched * chance_of_any(beating & ~trumps, unseen, size)
        trumping = holds * (1 + untouched) / 2 * min(1.0, (stake + 1) / TRUMPED_STAKE)
        overtakes = 1 - (1 - in_suit) * (1 - trumping)
        if _allied(view, partner, seat, later):
            added += (
                ours
                * FED_POINTS
                * (1.0 if offset == SEATS - 1 - read.trick_size(view) or not beating else 0.3)
            )
            untouched *= 1 - (1 - ours) * overtakes
            ours += (1 - ours) * overtakes
        else:
            added -= (1 - ours) * FED_POINTS * (1.0 if offset == SEATS - 1 - read.trick_size(view) else 0.5)
            untouched *= 1 - ours * overtakes
            ours *= 1 - overtakes
    return (2 * ours - 1) * stake + added
