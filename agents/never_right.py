"""The one mask: cards that the rules alone show to be wrong.

The last player to a trick *spurns the win* if another card would bring its side to the points that win, and
*concedes* if its card brings the other side there while another would not.
In Chiamata it must know the sides.
"""

import numpy as np

from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.encoding.variants import Encoding
from briscola_env.engine.by_game import game_kernel
from briscola_env.engine.compiled import jitable, should_interpret
from briscola_env.game import read, rules
from briscola_env.game.bits import lowest
from briscola_env.game.rules import State
from briscola_env.game.variants import Rules, game_of

RULED_OUT = -1e6  # as the logit of a legal action: it is valued, but never chosen


def rule_out(views: Ints, logits: Floats, rows: Ints | None = None) -> None:
    """`logits` are by real action, for these rows of the views or states; by default, for all."""
    rows = np.arange(len(views)) if rows is None else rows
    if should_interpret(rows):
        view = views[rows[0]].tolist()
        _rule_out(game_of(view), view, logits[0])
    else:
        _rule_out_rows(views, rows, logits)


@game_kernel
def _rule_out_rows(game: Rules, _: Encoding, views: Ints, rows: Ints, logits: Floats) -> None:
    for index, row in enumerate(rows):
        _rule_out(game, views[row], logits[index])


@jitable
def _rule_out(game: Rules, view: State, logits: Floats) -> None:
    conceding, spurning = wrong_cards(game, view)
    cards = conceding | spurning
    while cards:
        logits[lowest(cards)] = RULED_OUT
        cards &= cards - 1


@jitable
def wrong_cards(game: Rules, view: State) -> tuple[int, int]:
    """The sets of the mover's cards that concede, and that spurn the win."""
    if read.trick_size(view) != read.players(view) - 1:
        return 0, 0
    is_ours, we_need, they_need = game.standing(view)
    if we_need <= 0 or they_need <= 0:
        return 0, 0
    hand, stake = read.hand(view, read.turn(view)), read.stake(view)
    takers = hand if is_ours else hand & rules.cards_beating(read.best_card(view), read.trump(view))
    winners, losers = (
        worth_at_least(takers, we_need - stake),
        worth_at_least(hand & ~takers, they_need - stake),
    )
    return 0 if losers == hand else losers, hand & ~winners if winners else 0


@jitable
def worth_at_least(cards: int, points: int) -> int:
    """Those of the cards that have at least so many."""
    found = 0
    while cards:
        found |= (rules.points(lowest(cards)) >= points) << lowest(cards)
        cards &= cards - 1
    return found
