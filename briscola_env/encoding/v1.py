"""The observation: what a seat knows, as a vector of zeros and ones.

It is built as words of 40 bits, one for each plane of cards and four that hold smaller fields, and
is unpacked to floats last. Like the rules, these functions run both interpreted and compiled.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding.suits import REAL_SUITS, SuitOrder, named_action, relabel
from briscola_env.encoding.suits import order_for as order_for
from briscola_env.game import rules
from briscola_env.game.bits import count
from briscola_env.game.cards import NUM_CARDS, ONE_SUIT
from briscola_env.game.rules import (
    BEST_CARD,
    BEST_SEAT,
    EXCHANGE,
    FACE_UP,
    FACE_UP_HOLDER,
    HANDS,
    LAST_LEADER,
    NOBODY,
    PLAYED,
    PLAYERS,
    POINTS,
    RECENT,
    SHOWN,
    STAKE,
    TRICK_SIZE,
    TRICKS,
    TRUMP,
    TURN,
    WINS,
    WINS_NEEDED,
    State,
)

ENCODING_VERSION = 1
WORD_BITS = 40


class Summary(NamedTuple):
    """The fields of the first four words, with their widths. docs/observation.md says what each means."""

    tricks: int = 20
    trick_size: int = 4
    last_leader: int = 4
    face_up_holder: int = 4
    swapped_holders: int = 4
    trump: int = 4

    our_points: int = 31
    our_points_odd: int = 1
    stake: int = 8

    their_points: int = 31
    their_points_odd: int = 1
    our_wins: int = 3
    their_wins: int = 3
    wins_needed: int = 2

    unseen_trumps: int = 9
    held_trumps: int = 3
    held_plain_ranks: int = 10
    best_rank: int = 10
    best_is_trump: int = 1
    best_is_ours: int = 1
    stake_wins: int = 1
    stake_loses: int = 1
    last_draw: int = 1
    stock_empty: int = 1
    trump_exchange: int = 1
    on_turn: int = 1


WIDTH = Summary()
AT = Summary(*(sum(WIDTH[:field]) % WORD_BITS for field in range(len(WIDTH))))
"""The bit of its word at which each field begins."""
SUMMARY_FIELDS = tuple(WIDTH._asdict().items())
OWN_PLANES = ("hand", "takers", "unseen", "face_up", "swapped", "own_last_card")
OTHER_SEAT_PLANES = ("table", "last_trick", "earlier_tricks")
FIRST_PLANE = 4
FIRST_OTHER_PLANE = FIRST_PLANE + len(OWN_PLANES)
STAKE_STEPS = (2, 3, 4, 6, 10, 11, 14, 20)
_STAKE_BITS = tuple((1 << sum(stake >= step for step in STAKE_STEPS)) - 1 for stake in range(45))
# A side's points and whether they are odd, which lie alike in our word and in theirs.
_POINTS_BITS = tuple(
    (1 << min(WIDTH.our_points, (points + 1) // 2)) - 1 | (points & 1) << AT.our_points_odd
    for points in range(121)
)


def layout(players: int) -> dict[str, slice]:
    others = range(1, players)
    planes = [*OWN_PLANES, *(f"{plane}_{offset}" for offset in others for plane in OTHER_SEAT_PLANES)]
    return places_of(dict(SUMMARY_FIELDS) | dict.fromkeys(planes, WORD_BITS))


def places_of(widths: dict[str, int]) -> dict[str, slice]:
    places, start = {}, 0
    for name, width in widths.items():
        places[name] = slice(start, start + width)
        start += width
    return places


def observation_words(players: int) -> int:
    return FIRST_OTHER_PLANE + 3 * (players - 1)


def hidden_words(players: int) -> int:
    return 2 * players - 1


def critic_words(players: int) -> int:
    """The observation and the other hands. Knowing the next draws made our critic noisier, and no better."""
    return observation_words(players) + players - 1


def encode(state: State, seat: int, order: SuitOrder, words: State) -> None:
    """Fill the first `observation_words` of `words`. This reads nothing that a view lacks."""
    encode_with_real_planes(state, seat, order, words)
    if order != REAL_SUITS:
        for plane in range(FIRST_PLANE, observation_words(state[PLAYERS])):
            words[plane] = relabel(words[plane], order)


def encode_with_real_planes(state: State, seat: int, order: SuitOrder, words: State) -> None:
    hand, side = state[HANDS + seat], rules.side(seat)
    ours, theirs = state[POINTS + side], state[POINTS + 1 - side]
    unseen = rules.unseen_cards(state, seat)
    face_up = 1 << state[FACE_UP] & ~state[PLAYED]
    swapped = 0
    if state[EXCHANGE]:
        swapped = (state[SHOWN] | state[SHOWN + 1] | state[SHOWN + 2] | state[SHOWN + 3]) & ~face_up
    takers = hand & rules.cards_beating(state[BEST_CARD], state[TRUMP]) if state[TRICK_SIZE] else 0
    named_trump = 0 if order[0] == state[TRUMP] else state[TRUMP]

    words[0] = _progress(state, seat, face_up, swapped) | 1 << (AT.trump + named_trump)
    words[1] = _POINTS_BITS[ours] | _STAKE_BITS[state[STAKE]] << AT.stake
    words[2] = _POINTS_BITS[theirs]
    words[3] = _holdings(hand, unseen, state[TRUMP]) | _situation(state, seat, ours, theirs)

    words[FIRST_PLANE] = hand
    words[FIRST_PLANE + 1] = takers
    words[FIRST_PLANE + 2] = unseen
    words[FIRST_PLANE + 3] = face_up
    words[FIRST_PLANE + 4] = swapped
    words[FIRST_PLANE + 5] = state[RECENT + seat] or state[RECENT + 4 + seat]
    word = FIRST_OTHER_PLANE
    for offset in range(1, state[PLAYERS]):
        recent = RECENT + rules.seat_after(state, seat, offset)
        words[word] = state[recent]
        words[word + 1] = state[recent + 4]
        words[word + 2] = state[recent + 8] | state[recent + 12]
        word += 3


def _progress(state: State, seat: int, face_up: int, swapped: int) -> int:
    bits = (1 << state[TRICKS]) - 1
    bits |= 1 << (AT.trick_size + state[TRICK_SIZE])
    if state[LAST_LEADER] != NOBODY:
        bits |= 1 << (AT.last_leader + rules.offset_from(state, seat, state[LAST_LEADER]))
    if state[FACE_UP_HOLDER] != NOBODY and face_up:
        bits |= 1 << (AT.face_up_holder + rules.offset_from(state, seat, state[FACE_UP_HOLDER]))
    if swapped:
        for other in range(state[PLAYERS]):
            if state[SHOWN + other] & swapped:
                bits |= 1 << (AT.swapped_holders + rules.offset_from(state, seat, other))
    return bits


def _holdings(hand: int, unseen: int, trump: int) -> int:
    trumps = ONE_SUIT << 10 * trump
    own_trumps = hand & trumps
    unseen_trumps = (1 << count(unseen & trumps)) - 1
    held_trumps = (1 << count(own_trumps)) - 1
    plain = hand ^ own_trumps
    two_suits = plain | plain >> 20
    plain_ranks = (two_suits | two_suits >> 10) & ONE_SUIT
    return unseen_trumps | held_trumps << AT.held_trumps | plain_ranks << AT.held_plain_ranks


def _situation(state: State, seat: int, ours: int, theirs: int) -> int:
    stock = rules.stock_size(state)
    bits = (state[TURN] == seat and state[HANDS + seat] != 0) << AT.on_turn
    # Interpreted, a test that mostly fails is quicker than a shift of its result.
    if ours + state[STAKE] > 60:
        bits |= 1 << AT.stake_wins
    if theirs + state[STAKE] > 60:
        bits |= 1 << AT.stake_loses
    if stock == state[PLAYERS]:
        bits |= 1 << AT.last_draw
    if stock == 0:
        bits |= 1 << AT.stock_empty
    if state[EXCHANGE]:
        bits |= 1 << AT.trump_exchange
    if state[TRICK_SIZE]:
        best_suit, best_rank = divmod(state[BEST_CARD] & 63, 10)
        bits |= 1 << (AT.best_rank + best_rank)
        if best_suit == state[TRUMP]:
            bits |= 1 << AT.best_is_trump
        if rules.sign(state[BEST_SEAT], seat) > 0:
            bits |= 1 << AT.best_is_ours
    return bits


def add_match_score(state: State, seat: int, words: State) -> None:
    """Add the hands won to an observation. This needs a state, since a view holds no match."""
    if state[WINS_NEEDED]:
        ours = (1 << state[WINS + rules.side(seat)]) - 1
        theirs = (1 << state[WINS + 1 - rules.side(seat)]) - 1
        needed = (1 << state[WINS_NEEDED] - 1) - 1
        words[2] |= ours << AT.our_wins | theirs << AT.their_wins | needed << AT.wins_needed


def encode_hidden(state: State, seat: int, order: SuitOrder, words: State) -> None:
    """Fill the `hidden_words` after the observation, for a critic: the other hands, then the next draws."""
    players = state[PLAYERS]
    first = observation_words(players)
    for offset in range(1, players):
        words[first + offset - 1] = relabel(state[HANDS + rules.seat_after(state, seat, offset)], order)
    for position in range(players):
        drawn = 1 << rules.next_draw(state, position) if rules.stock_size(state) else 0
        words[first + players - 1 + position] = relabel(drawn, order)


def state_size(players: int) -> int:
    return WORD_BITS * (observation_words(players) + hidden_words(players)) + NUM_CARDS + players


def encode_state(state: State, naming: int, words: State, vector: NDArray[np.float32]) -> None:
    """The whole game, from the seat on turn: its words, and the numbers that follow them in `vector`."""
    seat = state[TURN]
    order = order_for(state, seat, naming)
    encode(state, seat, order, words)
    add_match_score(state, seat, words)
    encode_hidden(state, seat, order, words)
    depths = WORD_BITS * len(words)
    for position in range(rules.stock_size(state)):
        vector[depths + named_action(rules.next_draw(state, position), order)] = (position + 1) / NUM_CARDS
    vector[depths + NUM_CARDS + seat] = 1
