"""What a card does to the trick on the table, as far as its player can be sure."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.view import View, row_of

HALF = 60  # of the deck's points
CARICO = 10  # the points of a three; an ace has more
KING = 4  # its points. The king, the three and the ace are the high trumps


@dataclass(frozen=True)
class Prospect:
    card: int
    points: int
    is_trump: bool
    beats_table: bool
    """It is now the best card of the trick, as a lead always is."""
    is_ours: bool
    """The best card is now this one or the partner's."""
    is_sure: bool
    """No card that the other side may yet play would turn the trick."""
    takers: int
    """How many of the cards still out beat the best one."""

    @property
    def is_won(self) -> bool:
        return self.is_sure and self.is_ours

    @property
    def is_lost(self) -> bool:
        return self.is_sure and not self.is_ours


def prospect_of(view: View, card: int) -> Prospect:
    top = best_card([*view.trick, card], view.trump)
    is_ours = top == card or partner_is_winning(view)
    takers = sum(rules.beats(other, top, view.trump) for other in still_out(view))
    trailing = (seat for seat in followers(view) if is_opponent(view, seat) == is_ours)
    is_sure = not any(
        rules.beats(held, top, view.trump) for seat in trailing for held in _may_hold(view, seat)
    )
    is_trump = rules.suit_of(card) == view.trump
    return Prospect(card, rules.points(card), is_trump, top == card, is_ours, is_sure, takers)


def still_out(view: View) -> list[int]:
    """The cards in the face-down stock and the other hands, but for those that a partner is showing."""
    others = (seat for seat in range(view.num_players) if seat != view.seat)
    known = (card for seat in others for card in _known(view, seat))
    return [*view.unseen, *(card for card in known if card not in (view.partner_hand or ()))]


def _may_hold(view: View, follower: int) -> Sequence[int]:
    known = _known(view, follower)
    return known if len(known) == len(view.hand) else [*known, *view.unseen]


def _known(view: View, seat: int) -> Sequence[int]:
    row = row_of(view)
    return members(read.shown(row, seat) | read.hand(row, seat))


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


def is_last_draw(view: View) -> bool:
    """The side that loses this trick draws the face-up card."""
    return view.stock_size == view.num_players


def stake(cards: Sequence[int]) -> int:
    return sum(map(rules.points, cards))
