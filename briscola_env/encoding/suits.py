"""Renaming the suits, which differ only in which is trump."""

from briscola_env.game.cards import ALL_CARDS, NUM_CARDS, ONE_SUIT
from briscola_env.game.rules import HANDS, LED_SUIT, PLAYED, TRICK_SIZE, TRUMP, State

SuitOrder = tuple[int, int, int, int]
"""The real suit that each suit of an observation stands for."""
REAL_SUITS: SuitOrder = (0, 1, 2, 3)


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
    return action if action >= NUM_CARDS else 10 * order[action // 10] + action % 10
