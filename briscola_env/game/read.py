"""A state's or a view's row by name, for code that must not know its layout. Compiled, these cost nothing.

Sets of cards are bit masks.
"""

from typing import Any

from numpy.typing import NDArray

from briscola_env.game import rules
from briscola_env.game.rules import State


def players(state: State) -> int:
    return state[rules.PLAYERS]


def dealer(state: State) -> int:
    return state[rules.DEALER]


def turn(state: State) -> int:
    """In a hand that is not over. The rules' `on_turn` serves any."""
    return state[rules.TURN]


def last_taker(state: State) -> int:
    """Between tricks, and once the hand is over: the seat that took the last one."""
    return state[rules.TURN]


def turns(rows: NDArray[Any]) -> NDArray[Any]:
    return rows[:, rules.TURN]


def table_sizes(rows: NDArray[Any]) -> NDArray[Any]:
    return rows[:, rules.PLAYERS]


def trump(state: State) -> int:
    return state[rules.TRUMP]


def face_up(state: State) -> int:
    """The card that is under the stock, or was last."""
    return state[rules.FACE_UP]


def face_up_holder(state: State) -> int:
    """The seat that drew the face-up card, or `rules.NOBODY`."""
    return state[rules.FACE_UP_HOLDER]


def tricks(state: State) -> int:
    """How many are finished."""
    return state[rules.TRICKS]


def trick_size(state: State) -> int:
    return state[rules.TRICK_SIZE]


def best_card(state: State) -> int:
    """The card that is taking the trick on the table, if there is one."""
    return state[rules.BEST_CARD]


def best_is_ours(state: State) -> bool:
    """Whether the mover's side played `best_card`."""
    return rules.side(state[rules.BEST_SEAT]) == rules.side(state[rules.TURN])


def stake(state: State) -> int:
    """The points on the table."""
    return state[rules.STAKE]


def played(state: State) -> int:
    """The set of cards played, those on the table included."""
    return state[rules.PLAYED]


def num_moves(state: State) -> int:
    return state[rules.NUM_MOVES]


def move(state: State, number: int) -> int:
    """An action of this hand, counted from 0."""
    return state[rules.MOVES + number]


def moves_and_hands(view: NDArray[Any]) -> list[int]:
    """Numbers that tell one view of a deal from another."""
    return [*view[rules.MOVES : rules.DEALER].tolist(), *view[rules.HANDS : rules.VIEW_SIZE].tolist()]


def hand(state: State, seat: int) -> int:
    return state[rules.HANDS + seat]


def shown(state: State, seat: int) -> int:
    """The set of cards that everyone knows the seat to hold."""
    return state[rules.SHOWN + seat]


def partners_show(state: State) -> int:
    """1 if they show their last cards. A view, or a world drawn from it, says so only once they do."""
    return state[rules.PARTNERS_SHOW]


def points_for(state: State, seat: int) -> int:
    return state[rules.POINTS + rules.side(seat)]


def points_against(state: State, seat: int) -> int:
    return state[rules.POINTS + 1 - rules.side(seat)]


def lead_for(state: State, seat: int) -> int:
    return points_for(state, seat) - points_against(state, seat)


def wins_needed(state: State) -> int:
    """0 for a lone deal. This and the next two need a state: a view holds no match."""
    return state[rules.WINS_NEEDED]


def wins_for(state: State, seat: int) -> int:
    return state[rules.WINS + rules.side(seat)]


def return_for(state: State, seat: int) -> int:
    """Of a finished episode: 1 if won, -1 if lost, 0 for a lone deal that was drawn."""
    return rules.sign(seat, 0) * rules.outcome(state)
