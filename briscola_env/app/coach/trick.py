"""What a card does to the trick on the table, as far as its player can tell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

from briscola_env.game import rules
from briscola_env.game.view import View

World: TypeAlias = Sequence[Sequence[int]]
"""By seat, the cards that it holds in one deal that fits a view."""


@dataclass(frozen=True)
class Prospect:
    card: int
    points: int
    is_trump: bool
    beats_table: bool
    """It is now the best card of the trick, as a lead always is."""
    is_ours: bool
    """The best card is now this one or the partner's."""
    risk: float
    """The share of the worlds in which the opponents can take the trick, whatever a partner plays."""


def prospect_of(view: View, card: int, worlds: Sequence[World]) -> Prospect:
    top = best_card([*view.trick, card], view.trump)
    is_ours = top == card or partner_is_winning(view)
    still_to_play = followers(view)
    losses = 0
    for hands in worlds:
        holders = {held: seat for seat in still_to_play for held in hands[seat]}
        strongest = best_card([top, *holders], view.trump)
        losses += is_opponent(view, holders[strongest]) if strongest in holders else not is_ours
    is_trump = rules.suit_of(card) == view.trump
    return Prospect(card, rules.points(card), is_trump, top == card, is_ours, losses / len(worlds))


def best_card(cards: Sequence[int], trump: int) -> int:
    """The one that takes a trick in which the first was led."""
    return reduce(lambda best, card: card if rules.beats(card, best, trump) else best, cards)


def partner_is_winning(view: View) -> bool:
    return len(view.trick) >= 2 and best_card(view.trick, view.trump) == view.trick[-2]


def followers(view: View) -> list[int]:
    """The seats that play to this trick after the seat on turn."""
    return [
        (view.seat + offset) % view.num_players for offset in range(1, view.num_players - len(view.trick))
    ]


def is_opponent(view: View, seat: int) -> bool:
    return rules.side(seat) != rules.side(view.seat)


def stake(cards: Sequence[int]) -> int:
    return sum(map(rules.points, cards))
