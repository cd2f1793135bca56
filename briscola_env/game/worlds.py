"""A world: a whole deal that gives a view. Like the rules, this runs interpreted and compiled."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

from briscola_env.game import rules
from briscola_env.game.bits import count, lowest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.rules import DEALER, HANDS, MOVES, NUM_MOVES, PLAYERS, SHOWN, TURN, TURNED_UP, State

Shares: TypeAlias = Sequence[float] | NDArray[Any]


def draw_deck(view: State, seat: int, shares: Shares, scratch: State, held: State, deck: State) -> None:
    """Fill `deck` with one of those that give `seat` this view, each as likely.

    `shares` has a random number from 0 to 1 for each card. `scratch` is a state to replay in, and
    `held` has room for each seat's set of the deck's places whose cards it holds unseen. A card that
    a seat shows came from any of those, and how many there are depends on no earlier choice.
    """
    players = view[PLAYERS]
    rules.rewind(view, scratch)
    for other in range(players):
        held[other] = 0
    for dealt in range(3 * players):
        held[rules.seat_after(view, view[DEALER], 1 + dealt)] |= 1 << dealt
    deck[3 * players] = view[TURNED_UP]
    top = 3 * players + 1

    for number in range(view[NUM_MOVES]):
        mover, stock = scratch[TURN], rules.stock_size(scratch)
        card = rules.card_given(scratch, view[MOVES + number])
        if not scratch[SHOWN + mover] >> card & 1:
            held[mover] = place(1 << card, held[mover], shares, deck)
        rules.play(scratch, view[MOVES + number])
        for position in range(min(stock - rules.stock_size(scratch), NUM_CARDS - top)):
            held[rules.seat_after(view, scratch[TURN], position)] |= 1 << top
            top += 1

    unknown = (1 << NUM_CARDS) - (1 << top)
    for other in range(players):
        unknown |= place(view[HANDS + other] & ~view[SHOWN + other], held[other], shares, deck)
    place(rules.hidden_cards(view, seat), unknown, shares, deck)


def place(cards: int, places: int, shares: Shares, deck: State) -> int:
    """Put each of a set of cards in any of a set of places, and return the places left."""
    while cards:
        card, later = lowest(cards), places
        for _ in range(int(shares[card] * count(places))):
            later &= later - 1
        deck[lowest(later)] = card
        places &= ~(1 << lowest(later))
        cards &= cards - 1
    return places
