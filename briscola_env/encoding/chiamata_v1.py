"""Chiamata's observation, as a `variants.Encoding`. docs/observation.md says what each field means.

Like the classic game's, it is built as words of 40 bits, by functions that run interpreted and compiled.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding import suits
from briscola_env.encoding.suits import REAL_SUITS, SuitOrder, relabel
from briscola_env.encoding.v1 import WORD_BITS, places_of
from briscola_env.game import chiamata, dealings, rules
from briscola_env.game.bits import count
from briscola_env.game.cards import FIRST_CALL, ONE_SUIT, PASS, RANK_POINTS, TOTAL_POINTS
from briscola_env.game.chiamata import (
    BID,
    BIDS,
    CALLED,
    CALLER,
    DEALINGS,
    NO_CARD,
    PASSED,
    PLAYED_BY,
    POINTS,
    SEATS,
    TABLE,
    UNMASKED,
)
from briscola_env.game.rules import (
    BEST_CARD,
    BEST_SEAT,
    DEALER,
    HANDS,
    NOBODY,
    PLAYED,
    STAKE,
    TRICK_SIZE,
    TRICKS,
    TRUMP,
    TURN,
    State,
)

ENCODING_VERSION = 1


class Summary(NamedTuple):
    """The fields of the first four words, with their widths."""

    phase: int = 3
    dealer: int = 5
    tricks: int = 8
    trick_size: int = 5
    trump: int = 4
    partner: int = 5
    called_card_fell: int = 1
    on_turn: int = 1
    best_seat: int = 5
    best_is_trump: int = 1
    best_is_callers: int = 1
    best_is_partners: int = 1

    bid_rank: int = 10
    target: int = 20
    stake: int = 10

    suit_lengths: int = 20
    unseen_trumps: int = 10
    best_rank: int = 10

    callers_need: int = 20
    defenders_need: int = 20


class Seat(NamedTuple):
    """The fields of each seat's word."""

    points: int = 16
    bids: int = 11
    passed: int = 1
    is_caller: int = 1
    is_ally: int = 1
    to_caller: int = dealings.BITS


WIDTH, SEAT_WIDTH = Summary(), Seat()
AT = Summary(*(sum(WIDTH[:field]) % WORD_BITS for field in range(len(WIDTH))))
SEAT_AT = Seat(*(sum(SEAT_WIDTH[:field]) for field in range(len(SEAT_WIDTH))))
FIRST_SEAT = 4
FIRST_DEALINGS = FIRST_SEAT + SEATS
FIRST_PLANE = FIRST_DEALINGS + SEATS
OWN_PLANES = ("hand", "takers", "unseen", "called")
FIRST_PLAYED = FIRST_PLANE + len(OWN_PLANES)
FIRST_TABLE = FIRST_PLAYED + SEATS
WORDS = FIRST_TABLE + SEATS - 1

TARGET_STEPS = (*range(62, 72), 73, 75, 77, 79, 81, 86, 91, 96, 101, 111)
STAKE_STEPS = (2, 3, 4, 6, 10, 12, 15, 20, 25, 30)
POINTS_STEPS = (2, 4, 7, 10, 13, 16, 20, 24, 28, 32, 36, 40, 45, 50, 55, 61)
NEED_STEPS = (1, 2, 3, 4, 5, 7, 9, 11, 12, 14, 16, 19, 22, 26, 30, 35, 40, 46, 53, 60)


def _thermometers(steps: tuple[int, ...]) -> tuple[int, ...]:
    return tuple((1 << sum(number >= step for step in steps)) - 1 for number in range(TOTAL_POINTS + 1))


_TARGET_BITS, STAKE_BITS, _POINTS_BITS, NEED_BITS = map(
    _thermometers, (TARGET_STEPS, STAKE_STEPS, POINTS_STEPS, NEED_STEPS)
)
BID_BITS = tuple(
    (1 << min(WIDTH.bid_rank, bid - PASS)) - 1 | _TARGET_BITS[chiamata.target_of(bid)] << AT.target
    for bid in range(PASS, FIRST_CALL)
)
_LENGTH_BITS = tuple((1 << min(5, length)) - 1 for length in range(chiamata.HAND_SIZE + 1))
# How good five ranks of a suit would be as trumps: the low ones, and then the courts and the carichi.
_LOW_STRENGTH, _HIGH_STRENGTH = (
    tuple(sum(8 + points for rank, points in enumerate(half) if held >> rank & 1) for held in range(32))
    for half in (RANK_POINTS[:5], RANK_POINTS[5:])
)
_ONE_OF_EACH_SUIT = 1 | 1 << 10 | 1 << 20 | 1 << 30


def layout(players: int) -> dict[str, slice]:
    offsets = range(SEATS)
    words = [*(f"dealings_{offset}" for offset in offsets), *OWN_PLANES]
    words += [*(f"played_{offset}" for offset in offsets), *(f"table_{offset}" for offset in offsets[1:])]
    seats = {f"{name}_{offset}": width for offset in offsets for name, width in SEAT_WIDTH._asdict().items()}
    return places_of(WIDTH._asdict() | seats | dict.fromkeys(words, WORD_BITS))


def observation_words(players: int) -> int:
    return WORDS


def hidden_words(players: int) -> int:
    return SEATS


def order_for(state: State, seat: int, naming: int) -> SuitOrder:
    """Until a suit is called, those that are sorted go by their strength in the seat's hand."""
    if naming != suits.SORTED or state[CALLED] != NO_CARD:
        return suits.order_for(state, seat, naming)
    hand = state[HANDS + seat]
    return by_keys(strength(hand, 0), strength(hand, 1), strength(hand, 2), strength(hand, 3))


def by_keys(a: int, b: int, c: int, d: int) -> SuitOrder:
    """The greatest first. A key's low two bits are its suit."""
    a, b, c, d = max(a, b), min(a, b), max(c, d), min(c, d)
    a, b, c, d = max(a, c), max(b, d), min(a, c), min(b, d)
    return a & 3, max(b, c) & 3, min(b, c) & 3, d & 3


def strength(hand: int, suit: int) -> int:
    held = hand >> 10 * suit & ONE_SUIT
    return _LOW_STRENGTH[held & 31] + _HIGH_STRENGTH[held >> 5] << 12 | held << 2 | suit


def encode(state: State, seat: int, order: SuitOrder, words: State) -> None:
    """Fill the first `WORDS` of `words`. This reads nothing that a view lacks."""
    encode_with_real_planes(state, seat, order, words)
    if order != REAL_SUITS:
        for plane in range(FIRST_PLANE, WORDS):
            if words[plane]:
                words[plane] = relabel(words[plane], order)


def encode_with_real_planes(state: State, seat: int, order: SuitOrder, words: State) -> None:
    hand, caller, called, bid = state[HANDS + seat], state[CALLER], state[CALLED], state[BID]
    partner, unseen = chiamata.partner_known_to(state, seat), chiamata.unseen_cards(state, seat)
    words[0] = _progress(state, seat, order, partner)
    words[1] = BID_BITS[bid - PASS] | STAKE_BITS[state[STAKE]] << AT.stake
    words[2] = (
        _LENGTH_BITS[count(hand >> 10 * order[0] & ONE_SUIT)]
        | _LENGTH_BITS[count(hand >> 10 * order[1] & ONE_SUIT)] << 5
        | _LENGTH_BITS[count(hand >> 10 * order[2] & ONE_SUIT)] << 10
        | _LENGTH_BITS[count(hand >> 10 * order[3] & ONE_SUIT)] << 15
    )
    words[FIRST_PLANE], words[FIRST_PLANE + 1], words[FIRST_PLANE + 2] = hand, 0, unseen
    if called == NO_CARD:
        words[3] = 0
        words[FIRST_PLANE + 3] = _ONE_OF_EACH_SUIT << chiamata.rank_of(bid) if bid != PASS else 0
    else:
        words[2] |= (1 << count(unseen >> 10 * state[TRUMP] & ONE_SUIT)) - 1 << AT.unseen_trumps
        words[3] = _needs(state, seat, partner)
        words[FIRST_PLANE + 3] = 1 << called & ~state[PLAYED]
    if state[TRICK_SIZE]:
        words[2] |= 1 << AT.best_rank + (state[BEST_CARD] & 63) % 10
        words[FIRST_PLANE + 1] = hand & rules.cards_beating(state[BEST_CARD], state[TRUMP])

    callers = 0 if partner == NOBODY else 1 << caller | 1 << partner
    allies = callers if callers >> seat & 1 or not callers else ~callers
    other, passed = seat, state[PASSED]
    for offset in range(SEATS):
        bits = _POINTS_BITS[state[POINTS + other]] | state[BIDS + other] << SEAT_AT.bids
        bits |= (passed >> other & 1) << SEAT_AT.passed | (allies >> other & 1) << SEAT_AT.is_ally
        bits |= (other == caller) << SEAT_AT.is_caller
        bits |= chiamata.dealings_with(state, other, caller) << SEAT_AT.to_caller
        words[FIRST_SEAT + offset] = bits
        words[FIRST_DEALINGS + offset] = state[DEALINGS + other]
        words[FIRST_PLAYED + offset] = state[PLAYED_BY + other]
        if offset:
            words[FIRST_TABLE + offset - 1] = state[TABLE + other]
        other = other + 1 if other < SEATS - 1 else 0


def _progress(state: State, seat: int, order: SuitOrder, partner: int) -> int:
    bits = 1 << AT.dealer + chiamata.offset_from(seat, state[DEALER])
    if state[TURN] == seat and not chiamata.hand_over(state):
        bits |= 1 << AT.on_turn
    if state[CALLED] == NO_CARD:
        return bits | (1 if chiamata.bidding(state) or chiamata.thrown_in(state) else 2)
    bits |= 4 | (1 << state[TRICKS]) - 1 << AT.tricks | 1 << AT.trick_size + state[TRICK_SIZE]
    bits |= 1 << AT.trump + (0 if order[0] == state[TRUMP] else state[TRUMP])
    if partner != NOBODY:
        bits |= 1 << AT.partner + chiamata.offset_from(seat, partner)
        bits |= (state[UNMASKED] != NOBODY) << AT.called_card_fell
    if state[TRICK_SIZE]:
        best = state[BEST_SEAT]
        bits |= 1 << AT.best_seat + chiamata.offset_from(seat, best)
        bits |= (rules.suit_of(state[BEST_CARD]) == state[TRUMP]) << AT.best_is_trump
        bits |= (best == state[CALLER]) << AT.best_is_callers | (best == partner) << AT.best_is_partners
    return bits


def _needs(state: State, seat: int, partner: int) -> int:
    """The points that each side still needs, counting only the seats that are known to be on it."""
    target, callers = chiamata.target_of(state[BID]), chiamata.callers_points(state, partner)
    if partner != NOBODY:
        defenders = chiamata.points_taken(state) - callers
    else:
        defenders = 0 if seat == state[CALLER] else state[POINTS + seat]
    defenders_need = max(0, TOTAL_POINTS + 1 - target - defenders)
    return NEED_BITS[max(0, target - callers)] | NEED_BITS[defenders_need] << AT.defenders_need


def add_match_score(state: State, seat: int, words: State) -> None:
    """An episode is one deal."""


def encode_hidden(state: State, seat: int, order: SuitOrder, words: State) -> None:
    """Fill the `hidden_words` after the observation, for a critic: the other hands, then the true needs."""
    for offset in range(1, SEATS):
        words[WORDS + offset - 1] = relabel(state[HANDS + chiamata.seat_after(seat, offset)], order)
    words[WORDS + SEATS - 1] = _needs(state, seat, chiamata.partner(state)) if chiamata.playing(state) else 0


def state_size(players: int) -> int:
    return WORD_BITS * (WORDS + SEATS) + SEATS


def encode_state(state: State, naming: int, words: State, vector: NDArray[np.float32]) -> None:
    """The whole game, from the seat on turn: its words, and that seat's number after them in `vector`."""
    seat = state[TURN]
    order = order_for(state, seat, naming)
    encode(state, seat, order, words)
    encode_hidden(state, seat, order, words)
    vector[WORD_BITS * len(words) + seat] = 1
