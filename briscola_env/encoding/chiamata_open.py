"""A hand of Chiamata with every card open, for the built-in critic. It is part of encoding 1.

It is seen from the caller's seat, with the suits in one order all through the play, so that two positions
which differ by a card look alike, and the critic's errors in them cancel. In the auction it is seen as if
the bid that stands were to win, and its bidder to call the likeliest suit.
"""

from briscola_env.encoding.chiamata_v1 import BID_BITS, NEED_BITS, STAKE_BITS, by_keys, strength
from briscola_env.encoding.suits import SuitOrder, relabel
from briscola_env.game import chiamata, dealings, rules
from briscola_env.game.bits import count
from briscola_env.game.cards import ONE_SUIT, PASS, TOTAL_POINTS
from briscola_env.game.chiamata import BID, CALLER, PASSED, PLAYED_BY, SEATS, TABLE, UNMASKED
from briscola_env.game.rules import (
    BEST_CARD,
    BEST_SEAT,
    DEALER,
    HANDS,
    NOBODY,
    STAKE,
    TRICK_SIZE,
    TRICKS,
    TRUMP,
    TURN,
    State,
)

PROGRESS, CONTRACT, NEEDS, TRUMPS, TRICK, TO_CALLER, CALLERS, DEFENDERS, BEST, FIRST_HAND = range(10)
WORDS = FIRST_HAND + SEATS
_TWOS = 1 | 1 << 10 | 1 << 20 | 1 << 30


def critic_words(players: int) -> int:
    return WORDS


def anchor_of(state: State) -> int:
    """The seat from which the others are counted."""
    return state[TURN] if state[CALLER] == NOBODY else state[CALLER]


def encode(state: State, words: State) -> None:
    anchor, bid, order = anchor_of(state), state[BID], _order(state)
    trump, partner, passed = order[0], anchor, 0
    called = 10 * trump + (9 if bid == PASS else chiamata.rank_of(bid))
    for seat in range(SEATS):
        if (state[HANDS + seat] | state[PLAYED_BY + seat]) >> called & 1:
            partner = seat
    words[TRUMPS] = words[TO_CALLER] = words[CALLERS] = words[DEFENDERS] = 0
    for offset in range(SEATS):
        seat = chiamata.seat_after(anchor, offset)
        hand = relabel(state[HANDS + seat], order)
        words[FIRST_HAND + offset] = hand
        words[CALLERS if seat in (anchor, partner) else DEFENDERS] |= hand
        words[TRUMPS] |= (1 << min(5, count(hand & ONE_SUIT))) - 1 << 5 * offset
        passed |= (state[PASSED] >> seat & 1) << offset
        if offset:
            words[TO_CALLER] |= chiamata.dealings_with(state, seat, anchor) << dealings.BITS * (offset - 1)
    words[TRUMPS] |= (1 << count(words[CALLERS] & ONE_SUIT)) - 1 << 25 | passed << 35

    phase = 2 if chiamata.playing(state) else 0 if chiamata.bidding(state) else 1
    words[PROGRESS] = (
        1 << phase
        | 8 << chiamata.offset_from(anchor, state[TURN])
        | 1 << 8 + chiamata.offset_from(anchor, state[DEALER])
        | 1 << 13 + chiamata.offset_from(anchor, partner)
        | 1 << 18 + state[TRICK_SIZE]
        | (1 << state[TRICKS]) - 1 << 23
        | (state[UNMASKED] != NOBODY) << 31
        | (state[TURN] in (anchor, partner)) << 32
    )
    words[CONTRACT] = BID_BITS[bid - PASS] | STAKE_BITS[state[STAKE]] << 30
    target, ours = chiamata.target_of(bid), chiamata.callers_points(state, partner) if phase == 2 else 0
    theirs_needed = TOTAL_POINTS + 1 - target - (chiamata.points_taken(state) - ours)
    words[NEEDS] = NEED_BITS[max(0, target - ours)] | NEED_BITS[max(0, theirs_needed)] << 20
    words[TRICK] = _carichi(words[CALLERS]) | _carichi(words[DEFENDERS]) << 8
    words[BEST] = 0
    if state[TRICK_SIZE]:
        words[TRICK] |= _trick(state, anchor, partner) << 16
        words[BEST] = relabel(1 << state[BEST_CARD], order)


def _order(state: State) -> SuitOrder:
    anchor, bid = anchor_of(state), state[BID]
    dealt = state[HANDS + anchor] | state[PLAYED_BY + anchor]
    alone = 0 if bid == PASS else dealt & _TWOS << chiamata.rank_of(bid)
    return by_keys(
        _key(state, dealt, alone, 0),
        _key(state, dealt, alone, 1),
        _key(state, dealt, alone, 2),
        _key(state, dealt, alone, 3),
    )


def _key(state: State, dealt: int, alone: int, suit: int) -> int:
    """Trump comes first; until there is one, the suits in which the caller would have a partner."""
    first = suit == state[TRUMP] if chiamata.playing(state) else alone >> 10 * suit & ONE_SUIT == 0
    return first << 30 | strength(dealt, suit)


def _carichi(cards: int) -> int:
    return (1 << count(cards & (_TWOS << 8 | _TWOS << 9))) - 1


def _trick(state: State, anchor: int, partner: int) -> int:
    """Who is taking it, who still could, and whose side would if everyone tried."""
    taker, trump = state[BEST_SEAT], state[TRUMP]
    bits = 1 << chiamata.offset_from(anchor, taker) | (taker in (anchor, partner)) << 5
    takers, top = rules.cards_beating(state[BEST_CARD], trump), 0
    for seat in range(SEATS):
        if not state[TABLE + seat] and state[HANDS + seat] & takers:
            held = state[HANDS + seat] & takers
            trumps = held >> 10 * trump & ONE_SUIT
            power = trumps << 10 | held >> 10 * rules.suit_of(state[BEST_CARD]) & ONE_SUIT
            bits |= 1 << 6 + chiamata.offset_from(anchor, seat) | 1 << (
                11 if seat in (anchor, partner) else 12
            )
            if power > top:
                taker, top = seat, power
    return bits | 1 << (13 if taker in (anchor, partner) else 14)
