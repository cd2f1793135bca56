"""Renaming the suits, which differ only in which is trump."""

from typing import Literal

import numpy as np

from briscola_env.formats.errors import WrongTypeError
from briscola_env.formats.inputs import shown
from briscola_env.game import rules
from briscola_env.game.bits import lowest
from briscola_env.game.cards import ALL_CARDS, FIRST_CALL, NUM_CARDS, ONE_SUIT
from briscola_env.game.rules import HANDS, LED_SUIT, PLAYED, TRICK_SIZE, TRUMP, State

SuitOrder = tuple[int, int, int, int]
"""The real suit that each suit of an observation stands for."""
REAL_SUITS: SuitOrder = (0, 1, 2, 3)

RelabelSuits = bool | Literal["trump"]
# The namings, which `relabel_suits` False, True and "trump" choose:
REAL, SORTED, ROTATED = range(3)


def as_naming(relabel_suits: object) -> int:
    if isinstance(relabel_suits, str) and relabel_suits == "trump":
        return ROTATED
    if not isinstance(relabel_suits, bool | np.bool_):
        raise WrongTypeError(f"relabel_suits must be true, false or 'trump', not {shown(relabel_suits)}")
    return SORTED if relabel_suits else REAL


def order_for(state: State, seat: int, naming: int) -> SuitOrder:
    if naming == SORTED:
        return suit_order(state, seat)
    first = state[TRUMP] if naming == ROTATED else 0
    return first, (first + 1) % 4, (first + 2) % 4, (first + 3) % 4


def suit_key(state: State, seat: int, suit: int) -> int:
    led = 1 if state[TRICK_SIZE] and state[LED_SUIT] == suit else 0
    held = state[HANDS + seat] >> 10 * suit & ONE_SUIT
    return led << 22 | held << 12 | (state[PLAYED] >> 10 * suit & ONE_SUIT) << 2 | suit


def suit_order(state: State, seat: int) -> SuitOrder:
    """Trump first, then the others sorted by: the suit led, the seat's own cards, the cards played."""
    trump = state[TRUMP]
    a = suit_key(state, seat, (trump + 1) % 4)
    b = suit_key(state, seat, (trump + 2) % 4)
    c = suit_key(state, seat, (trump + 3) % 4)
    first, last = max(a, b, c), min(a, b, c)
    return trump, first & 3, (a + b + c - first - last) & 3, last & 3


def relabel(actions: int, order: SuitOrder) -> int:
    """A set of cards or actions, with its suits renamed."""
    return (
        actions & ~ALL_CARDS
        | actions >> 10 * order[0] & ONE_SUIT
        | (actions >> 10 * order[1] & ONE_SUIT) << 10
        | (actions >> 10 * order[2] & ONE_SUIT) << 20
        | (actions >> 10 * order[3] & ONE_SUIT) << 30
    )


def real_action(action: int, order: SuitOrder) -> int:
    """The action that a relabelled one stands for."""
    if action >= NUM_CARDS:
        return (
            action if action < FIRST_CALL else FIRST_CALL + (packed(order) >> 2 * (action - FIRST_CALL) & 3)
        )
    suit = rules.suit_of(action)
    # Compiled, `order[suit]` would be a jump that no processor can predict.
    return action + 10 * ((packed(order) >> 2 * suit & 3) - suit)


def packed(order: SuitOrder) -> int:
    """Two bits a suit."""
    return order[0] | order[1] << 2 | order[2] << 4 | order[3] << 6


def named_action(action: int, order: SuitOrder) -> int:
    """The inverse of `real_action`."""
    if action < FIRST_CALL:
        return lowest(relabel(1 << action, order)) if action < NUM_CARDS else action
    return FIRST_CALL + lowest(relabel(1 << 10 * (action - FIRST_CALL), order)) // 10
