"""The rules of Briscola, as plain functions over a flat row of integers.

They run interpreted on a list, and compiled by Numba on an array row, so they keep to what Numba
can compile. They trust their arguments: callers check an action against `legal_actions` first.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

from briscola_env.game.cards import (
    ALL_CARDS,
    EXCHANGE_SEVEN,
    EXCHANGE_TWO,
    NUM_ACTIONS,
    NUM_CARDS,
    RANK_POINTS,
)

State: TypeAlias = list[int] | NDArray[Any]

LONGEST_HAND = NUM_CARDS + 2  # in moves: every card, and both exchanges

# Where things are in a state. What every move touches lies together, between the moves and the deck.
# First, what every seat knows:
MOVES = 0
DEALER = MOVES + LONGEST_HAND
TURNED_UP = DEALER + 1
NUM_MOVES = DEALER + 2
TRUMP = DEALER + 3
FACE_UP = DEALER + 4
FACE_UP_HOLDER = DEALER + 5  # the seat that drew the face-up card, or NOBODY
TURN = DEALER + 6  # after a trick, its taker, even if the hand is over: see `on_turn`
TRICKS = DEALER + 7  # how many are finished
TRICK_SIZE = DEALER + 8
LED_SUIT = DEALER + 9  # this and the next two mean nothing while the table is empty
BEST_CARD = DEALER + 10
BEST_SEAT = DEALER + 11
STAKE = DEALER + 12  # the points on the table
LAST_LEADER = DEALER + 13  # who led the last finished trick, or NOBODY
PLAYED = DEALER + 14  # a set, the cards on the table included
POINTS = DEALER + 15  # + side
SHOWN = POINTS + 2  # + seat: the set of cards that everyone knows it to hold
RECENT = SHOWN + 4  # + 4 * age + seat: its card, as a set, on the table (age 0) and in the last three tricks
PLAYERS = RECENT + 16
EXCHANGE = PLAYERS + 1  # 1 if the trump exchange is allowed
PARTNERS_SHOW = EXCHANGE + 1  # 1 if partners show their last cards; in a view, only once they do
# Then the hands, of which a view keeps what it may see, and ends here:
HANDS = PARTNERS_SHOW + 1  # + seat: a set
VIEW_SIZE = HANDS + 4
# Then the match, and the deck from the top:
WINS_NEEDED = VIEW_SIZE  # 0 when the episode is one deal, not a match
WINS = WINS_NEEDED + 1  # + side
HAND_NUMBER = WINS + 2  # counted from 0
DECK = HAND_NUMBER + 1
STATE_SIZE = DECK + NUM_CARDS

NOBODY = -1
NO_ACTION = -1
UNKNOWN_CARD = NUM_ACTIONS  # stands in for face-down cards when only the public moves are replayed


def start(state: State, players: int, exchange: int, best_of: int) -> None:
    """Begin an episode: a match, or one deal if `best_of` is 0. `deal` comes next."""
    state[PLAYERS] = players
    state[EXCHANGE] = exchange
    state[WINS_NEEDED] = (best_of + 1) // 2
    restart(state)


def restart(state: State) -> None:
    """Begin another episode at the same table."""
    state[WINS] = state[WINS + 1] = state[HAND_NUMBER] = 0


def deal(state: State, deck: Sequence[int] | NDArray[Any], dealer: int) -> None:
    players = state[PLAYERS]
    for index in range(PLAYERS):
        state[index] = 0
    state[HANDS] = state[HANDS + 1] = state[HANDS + 2] = state[HANDS + 3] = 0
    for index in range(NUM_CARDS):
        state[DECK + index] = deck[index]
    for index in range(3 * players):
        state[HANDS + seat_after(state, dealer, 1 + index)] |= 1 << state[DECK + index]
    state[DEALER] = dealer
    state[TURN] = seat_after(state, dealer, 1)
    state[TURNED_UP] = state[FACE_UP] = state[DECK + 3 * players]
    state[TRUMP] = state[FACE_UP] // 10
    state[FACE_UP_HOLDER] = state[LAST_LEADER] = NOBODY


def deal_next(state: State, deck: Sequence[int] | NDArray[Any]) -> None:
    """Begin a match's next hand, for which the deal passes on."""
    state[HAND_NUMBER] += 1
    deal(state, deck, seat_after(state, state[DEALER], 1))


def deal_unseen(state: State, turned_up: int, dealer: int) -> None:
    """Deal as an onlooker sees it. Playing a hand's moves on this gives all that is public."""
    for index in range(NUM_CARDS):
        state[DECK + index] = turned_up if index == 3 * state[PLAYERS] else UNKNOWN_CARD
    deal(state, state[DECK : DECK + NUM_CARDS], dealer)


def rewind(view: State, state: State) -> None:
    """Fill `state` with the start of a view's hand, as an onlooker sees it."""
    start(state, view[PLAYERS], view[EXCHANGE], 0)
    state[PARTNERS_SHOW] = view[PARTNERS_SHOW]
    deal_unseen(state, view[TURNED_UP], view[DEALER])


def seat_after(state: State, seat: int, steps: int) -> int:
    return (seat + steps) & (state[PLAYERS] - 1)  # with 2 or 4 seats this is `%`, but far quicker compiled


def offset_from(state: State, seat: int, other: int) -> int:
    """How many places after `seat` the other sits."""
    return (other - seat) & (state[PLAYERS] - 1)


def side(seat: int) -> int:
    """0 or 1. Partners sit opposite."""
    return seat & 1


def sign(seat: int, other: int) -> int:
    """Turns a figure for the other seat's side into one for this seat's."""
    return 1 - 2 * ((seat ^ other) & 1)


def partner(seat: Any) -> Any:
    """With four players. It takes a seat, or an array of them."""
    return seat ^ 2


def suit_of(card: int) -> int:
    return (card & 63) // 10  # the mask tells the compiler that it is small, which makes dividing cheap


def points(card: int) -> int:
    return RANK_POINTS[(card & 63) % 10]


def cards_beating(card: int, trump: int) -> int:
    """The set of cards that take a trick from `card`: higher ones of its suit, and trumps."""
    suit = suit_of(card)
    higher = (1 << 10 * suit + 10) - (2 << card)
    return higher if suit == trump else higher | 1023 << 10 * trump


def beats(card: int, best: int, trump: int) -> bool:
    return cards_beating(best, trump) >> card & 1 == 1


def stock_size(state: State) -> int:
    """The cards still to be drawn, the face-up one included."""
    left = NUM_CARDS - (3 + state[TRICKS]) * state[PLAYERS]
    return left if left > 0 else 0  # interpreted, `max` takes twice as long


def hand_size(state: State, seat: int) -> int:
    at_trick_start = min(3, NUM_CARDS // state[PLAYERS] - state[TRICKS])
    return at_trick_start - 1 if state[RECENT + seat] else at_trick_start


def next_draw(state: State, position: int) -> int:
    """The card that is `position` from the top of the stock."""
    return _draw(state, stock_size(state), position)


def cell_drawn_next(state: State) -> int:
    return DECK + NUM_CARDS - max(1, stock_size(state) - 1)


def _draw(state: State, stock: int, position: int) -> int:
    return state[FACE_UP] if position == stock - 1 else state[DECK + NUM_CARDS + 1 - stock + position]


def card_given(state: State, action: int) -> int:
    """The card that leaves the hand: the one played, or the trump handed in for the face-up card."""
    if action < NUM_CARDS:
        return action
    return 10 * state[TRUMP] + (0 if action == EXCHANGE_TWO else 4)


def legal_actions_with(state: State, hand: int) -> int:
    """The set of actions open to the seat on turn, were it holding `hand`."""
    actions = hand
    if state[EXCHANGE] and state[TRICK_SIZE] == 0 and stock_size(state) > 0:
        if hand >> card_given(state, EXCHANGE_TWO) & 1:
            actions |= 1 << EXCHANGE_TWO
        if hand >> card_given(state, EXCHANGE_SEVEN) & 1 and points(state[FACE_UP]) > 0:
            actions |= 1 << EXCHANGE_SEVEN
    return actions


def legal_actions(state: State) -> int:
    hand = state[HANDS + state[TURN]]
    return legal_actions_with(state, hand) if state[EXCHANGE] else hand


def plain_exchange(state: State) -> int:
    """An exchange open to the seat on turn, or NO_ACTION. The 7 goes first, since the 2 can take it back."""
    legal = legal_actions(state)
    if legal >> EXCHANGE_SEVEN & 1:
        return EXCHANGE_SEVEN
    return EXCHANGE_TWO if legal >> EXCHANGE_TWO & 1 else NO_ACTION


def play(state: State, action: int) -> None:
    seat = state[TURN]
    card = card_given(state, action)
    given = 1 << card
    state[MOVES + state[NUM_MOVES]] = action
    state[NUM_MOVES] += 1
    state[HANDS + seat] &= ~given
    if state[SHOWN + seat]:
        state[SHOWN + seat] &= ~given
    if action >= NUM_CARDS:
        state[HANDS + seat] |= 1 << state[FACE_UP]
        state[SHOWN + seat] |= 1 << state[FACE_UP]
        state[FACE_UP] = card
        return
    if state[TRICK_SIZE] == 0:
        state[LED_SUIT], state[BEST_CARD], state[BEST_SEAT] = suit_of(card), card, seat
    else:  # written as a choice of values, since a branch here would be mispredicted half the time
        best, best_seat = state[BEST_CARD], state[BEST_SEAT]
        takes = beats(card, best, state[TRUMP])
        state[BEST_CARD], state[BEST_SEAT] = (card, seat) if takes else (best, best_seat)
    state[PLAYED] |= given
    state[RECENT + seat] = given
    state[STAKE] += points(card)
    state[TRICK_SIZE] += 1
    state[TURN] = seat_after(state, seat, 1)
    if state[TRICK_SIZE] == state[PLAYERS]:
        close_trick(state)


def close_trick(state: State) -> None:
    players, winner, stock = state[PLAYERS], state[BEST_SEAT], stock_size(state)
    if stock > 0:
        for position in range(players):
            state[HANDS + seat_after(state, winner, position)] |= 1 << _draw(state, stock, position)
        if stock == players:
            state[FACE_UP_HOLDER] = seat_after(state, winner, -1)
            state[SHOWN + state[FACE_UP_HOLDER]] |= 1 << state[FACE_UP]
    for cell in range(RECENT, RECENT + players):
        state[cell + 12] = state[cell + 8]
        state[cell + 8] = state[cell + 4]
        state[cell + 4] = state[cell]
        state[cell] = 0
    state[POINTS + side(winner)] += state[STAKE]
    state[STAKE] = state[TRICK_SIZE] = 0
    state[TRICKS] += 1
    state[LAST_LEADER] = state[TURN]
    state[TURN] = winner
    if stock == 0 and hand_over(state) and lead(state) != 0:
        state[WINS + (0 if lead(state) > 0 else 1)] += 1


def lead(state: State) -> int:
    """Side 0's points less side 1's, in this hand."""
    return state[POINTS] - state[POINTS + 1]


def hand_over(state: State) -> bool:
    return state[TRICKS] * state[PLAYERS] == NUM_CARDS


def on_turn(state: State) -> int:
    return NOBODY if hand_over(state) else state[TURN]


def hand_decided(state: State) -> bool:
    return max(state[POINTS], state[POINTS + 1]) > 60


def standing(state: State) -> tuple[bool, int, int]:
    ours = side(state[TURN])
    return side(state[BEST_SEAT]) == ours, 61 - state[POINTS + ours], 61 - state[POINTS + 1 - ours]


def episode_over(state: State) -> bool:
    return hand_over(state) and max(state[WINS], state[WINS + 1]) >= state[WINS_NEEDED]


def outcome(state: State) -> int:
    """A finished episode for side 0: 1 if won, -1 if lost, 0 for a lone deal that was drawn."""
    return min(1, max(-1, state[WINS] - state[WINS + 1]))


def unseen_cards(state: State, seat: int) -> int:
    """The set of cards whose place `seat` does not know, unless its partner has shown them."""
    seen = state[PLAYED] | state[HANDS + seat] | 1 << state[FACE_UP]
    seen |= state[SHOWN] | state[SHOWN + 1] | state[SHOWN + 2] | state[SHOWN + 3]
    return ~seen & ALL_CARDS


def partners_cards(state: State, seat: int) -> int:
    """The set that a seat's partner is showing it."""
    return state[HANDS + partner(seat)] if state[PARTNERS_SHOW] and stock_size(state) == 0 else 0


def hidden_cards(state: State, seat: int) -> int:
    return unseen_cards(state, seat) & ~partners_cards(state, seat)


def set_hands(rows: NDArray[Any], seat: int, hands: NDArray[Any]) -> None:
    """Suppose that a seat holds these sets of cards, one in each state or view."""
    rows[:, HANDS + seat] = hands


def copy_view(state: State, seat: int, view: State) -> None:
    """Fill `view`, of VIEW_SIZE, with what `seat` may know."""
    for index in range(HANDS):
        view[index] = state[index]
    for other in range(4):
        view[HANDS + other] = state[HANDS + seat] if other == seat else 0
    if state[PARTNERS_SHOW]:
        view[HANDS + partner(seat)] = partners_cards(state, seat)
        view[PARTNERS_SHOW] = int(stock_size(state) == 0)
