"""The rules of Briscola Chiamata, as a `variants.Rules`: plain functions over a row, as in `rules`."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from briscola_env.game import dealings, rules
from briscola_env.game.actions import run_from
from briscola_env.game.bits import count
from briscola_env.game.cards import (
    ACTION_TEXTS,
    ALL_CARDS,
    BID_TWO,
    FIRST_BID,
    FIRST_CALL,
    NUM_CARDS,
    PASS,
    TOTAL_POINTS,
)
from briscola_env.game.rules import (
    BEST_CARD,
    BEST_SEAT,
    DEALER,
    HANDS,
    LED_SUIT,
    NOBODY,
    NUM_MOVES,
    PLAYED,
    PLAYERS,
    STAKE,
    TRICK_SIZE,
    TRICKS,
    TRUMP,
    TURN,
    State,
)
from briscola_env.game.worlds import Shares, place

SEATS = 5
HAND_SIZE = NUM_CARDS // SEATS
NUM_ACTIONS = len(ACTION_TEXTS)
LONGEST_HAND = (FIRST_CALL - FIRST_BID) + (SEATS - 1) + 1 + NUM_CARDS  # every bid, the passes, and the call
NO_CARD = -1
_EVERYONE = (1 << SEATS) - 1

# The cells imported above mean what they do in the classic game. The others lie around them, so that
# what every move touches is together. All but the hands and the deck is public.
BID = DEALER - 1  # the action of the bid that stands, or PASS
CALLER = DEALER - 2  # who made it, or NOBODY
PASSED = DEALER - 3  # a set of seats
CALLED = DEALER - 4  # the called card, or NO_CARD
UNMASKED = DEALER - 5  # who played it, or NOBODY
DEALINGS = UNMASKED - SEATS  # + seat: see the module `dealings`
POINTS = PLAYED + 1  # + seat
TABLE = POINTS + SEATS  # + seat: its card in this trick, as a set
PLAYED_BY = TABLE + SEATS  # + seat: a set, with the card on the table
BIDS = PLAYED_BY + SEATS  # + seat: the set of ranks that it has bid, and RAISED if it bid a target
MOVES = HANDS + SEATS
VIEW_SIZE = DECK = MOVES + LONGEST_HAND
STATE_SIZE = DECK + NUM_CARDS
BUSY_CELLS = DEALINGS, MOVES - 1

RAISED = 1 << 10


def start(state: State, players: int, exchange: int, best_of: int) -> None:
    state[PLAYERS] = SEATS


def restart(state: State) -> None:
    """An episode is one deal, so there is no score to clear."""


def deal(state: State, deck: Sequence[int] | NDArray[Any], dealer: int) -> None:
    _clear(state, dealer)
    for index in range(NUM_CARDS):
        state[DECK + index] = deck[index]
        state[HANDS + (dealer + 1 + index) % SEATS] |= 1 << state[DECK + index]


def rewind(view: State, state: State) -> None:
    """Fill `state` with the start of a view's hand, as an onlooker sees it."""
    state[PLAYERS] = SEATS
    _clear(state, view[DEALER])


def _clear(state: State, dealer: int) -> None:
    for cell in range(DEALINGS, PLAYERS):
        state[cell] = 0
    for cell in range(HANDS, DECK):
        state[cell] = 0
    state[DEALER], state[TURN] = dealer, seat_after(dealer, 1)
    state[BID], state[CALLED] = PASS, NO_CARD
    state[CALLER] = state[UNMASKED] = NOBODY


def seat_after(seat: int, steps: int) -> int:
    """For up to five steps. Compiled, this is far quicker than `%`."""
    return seat + steps - SEATS if seat + steps >= SEATS else seat + steps


def offset_from(seat: int, other: int) -> int:
    """How many places after `seat` the other sits."""
    return other - seat if other >= seat else other - seat + SEATS


def rank_of(bid: int) -> int:
    return BID_TWO - bid if bid < BID_TWO else 0


def target_of(bid: int) -> int:
    return 61 + bid - BID_TWO if bid > BID_TWO else 61


def multiplier_of(bid: int) -> int:
    return (target_of(bid) - 51) // 10


def bidding(state: State) -> bool:
    return count(state[PASSED]) < (SEATS if state[CALLER] == NOBODY else SEATS - 1)


def playing(state: State) -> bool:
    """Whether a card has been called."""
    return state[CALLED] != NO_CARD


def thrown_in(state: State) -> bool:
    return state[PASSED] == _EVERYONE


def hand_over(state: State) -> bool:
    return state[TRICKS] == HAND_SIZE or state[PASSED] == _EVERYONE


episode_over = hand_over


def on_turn(state: State) -> int:
    return NOBODY if hand_over(state) else state[TURN]


def legal_actions(state: State) -> int:
    if state[CALLED] != NO_CARD:
        return state[HANDS + state[TURN]]
    if bidding(state):
        return 1 << PASS | (run_from(state[BID] + 1) if state[BID] + 1 < FIRST_CALL else 0)
    return 0 if thrown_in(state) else run_from(FIRST_CALL)


def play(state: State, action: int) -> None:
    state[MOVES + state[NUM_MOVES]] = action
    state[NUM_MOVES] += 1
    if action < NUM_CARDS:
        _play_card(state, action)
    elif action < FIRST_CALL:
        _speak(state, action)
    else:
        state[TRUMP] = action - FIRST_CALL
        state[CALLED] = 10 * state[TRUMP] + rank_of(state[BID])
        state[TURN] = seat_after(state[DEALER], 1)


def _speak(state: State, action: int) -> None:
    seat = state[TURN]
    if action == PASS:
        state[PASSED] |= 1 << seat
    else:
        state[BID], state[CALLER] = action, seat
        state[BIDS + seat] |= RAISED if action > BID_TWO else 1 << rank_of(action)
    seat = seat_after(seat, 1)  # the last one left is the caller, who names the suit
    while state[PASSED] >> seat & 1 and not thrown_in(state):
        seat = seat_after(seat, 1)
    state[TURN] = seat


def _play_card(state: State, card: int) -> None:
    seat, given, points = state[TURN], 1 << card, rules.points(card)
    state[HANDS + seat] &= ~given
    state[PLAYED] |= given
    state[PLAYED_BY + seat] |= given
    state[TABLE + seat] = given
    if card == state[CALLED]:
        state[UNMASKED] = seat
    if state[TRICK_SIZE] == 0:
        state[LED_SUIT], state[BEST_CARD], state[BEST_SEAT] = rules.suit_of(card), card, seat
    elif rules.beats(card, state[BEST_CARD], state[TRUMP]):
        _note(state, seat, state[BEST_SEAT], dealings.OVERTOOK)
        state[BEST_CARD], state[BEST_SEAT] = card, seat
    elif points:
        _note(state, seat, state[BEST_SEAT], dealings.offered(given))
    state[STAKE] += points
    state[TRICK_SIZE] += 1
    state[TURN] = seat_after(seat, 1)
    if state[TRICK_SIZE] == SEATS:
        _close_trick(state)


def _close_trick(state: State) -> None:
    winner = state[BEST_SEAT]
    for seat in range(SEATS):
        if seat != winner and state[TABLE + seat] & dealings.COUNTED:
            _note(state, seat, winner, dealings.gave(state[TABLE + seat]))
        state[TABLE + seat] = 0
    state[POINTS + winner] += state[STAKE]
    state[STAKE] = state[TRICK_SIZE] = 0
    state[TRICKS] += 1
    state[TURN] = winner


def _note(state: State, seat: int, other: int, kind: int) -> None:
    state[DEALINGS + seat] = dealings.with_one_more(state[DEALINGS + seat], offset_from(seat, other), kind)


def dealings_with(state: State, seat: int, other: int) -> int:
    return dealings.towards(state[DEALINGS + seat], offset_from(seat, other))


def partner(state: State) -> int:
    """Who was dealt the called card. In a view, NOBODY unless its seat holds it or it has been played."""
    for seat in range(SEATS if playing(state) else 0):
        if state[HANDS + seat] >> state[CALLED] & 1:
            return seat
    return state[UNMASKED]


def partner_known_to(state: State, seat: int) -> int:
    holds_it = state[CALLED] != NO_CARD and state[HANDS + seat] >> state[CALLED] & 1
    return seat if holds_it else state[UNMASKED]


def callers_points(state: State, ally: int) -> int:
    """With this seat for the partner, or with NOBODY."""
    caller = state[CALLER]
    return state[POINTS + caller] + (state[POINTS + ally] if ally != NOBODY and ally != caller else 0)


def points_taken(state: State) -> int:
    return state[POINTS] + state[POINTS + 1] + state[POINTS + 2] + state[POINTS + 3] + state[POINTS + 4]


def standing(state: State) -> tuple[bool, int, int]:
    seat, best, caller = state[TURN], state[BEST_SEAT], state[CALLER]
    ally = partner_known_to(state, seat)
    if ally == NOBODY:
        return False, 0, 0
    target, callers = target_of(state[BID]), callers_points(state, ally)
    callers_need, defenders_need = (
        target - callers,
        TOTAL_POINTS + 1 - target - (points_taken(state) - callers),
    )
    if seat in (caller, ally):
        return best in (caller, ally), callers_need, defenders_need
    return best not in (caller, ally), defenders_need, callers_need


def share(seat: int, caller: int, ally: int) -> int:
    """A seat's game points when the callers win a plain contract."""
    if seat == caller:
        return 4 if ally == caller else 2
    return 1 if seat == ally else -1


def outcome(state: State) -> int:
    """Of a hand that was played out: 1 if the callers won and -1 if not, doubled if one side took all."""
    taken = callers_points(state, state[UNMASKED])
    return (1 if taken >= target_of(state[BID]) else -1) * (2 if taken == 0 or taken == TOTAL_POINTS else 1)


def return_for(state: State, seat: int) -> int:
    """A finished hand's game points."""
    if thrown_in(state):
        return 0
    return share(seat, state[CALLER], state[UNMASKED]) * multiplier_of(state[BID]) * outcome(state)


def move(state: State, number: int) -> int:
    return state[MOVES + number]


def cell_drawn_next(state: State) -> int:
    return TURN


def points_for(state: State, seat: int) -> int:
    """The seat's own, since its side is a secret."""
    return state[POINTS + seat]


def points_against(state: State, seat: int) -> int:
    return points_taken(state) - state[POINTS + seat]


def bid(state: State) -> int:
    """The action of the bid that stands, or PASS."""
    return state[BID]


def caller(state: State) -> int:
    """Who made the bid that stands, or NOBODY."""
    return state[CALLER]


def called_card(state: State) -> int:
    return state[CALLED]


def best_seat(state: State) -> int:
    """Who is taking the trick on the table, if there is one."""
    return state[BEST_SEAT]


def played_by(state: State, seat: int) -> int:
    return state[PLAYED_BY + seat]


def hand_size(state: State, seat: int) -> int:
    return HAND_SIZE - count(state[PLAYED_BY + seat])


def unseen_cards(state: State, seat: int) -> int:
    return ALL_CARDS & ~(state[PLAYED] | state[HANDS + seat])


def give(state: State, seat: int, cards: int) -> None:
    """Suppose that a seat holds a set of cards. A view with every hand filled in can be played on."""
    state[HANDS + seat] |= cards


def copy_view(state: State, seat: int, view: State) -> None:
    """Fill `view`, of VIEW_SIZE, with what `seat` may know."""
    for cell in range(VIEW_SIZE):
        view[cell] = state[cell]
    for other in range(SEATS):
        if other != seat:
            view[HANDS + other] = 0


def draw_deck(view: State, seat: int, shares: Shares, scratch: State, held: State, deck: State) -> None:
    """As `worlds.draw_deck`. Any hand could have had any unseen card, the called one too."""
    unknown = 0
    for other in range(SEATS):
        places = ALL_CARDS // _EVERYONE << offset_from(seat_after(view[DEALER], 1), other)  # every fifth
        known = view[PLAYED_BY + other] | (view[HANDS + seat] if other == seat else 0)
        unknown |= place(known, places, shares, deck)
    place(unseen_cards(view, seat), unknown, shares, deck)
