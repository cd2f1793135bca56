"""Moves that a card player would frown at. Some are good play, but none of the first two kinds is."""

import numpy as np

from briscola_env.agents.never_right import worth_at_least, wrong_cards
from briscola_env.encoding.arrays import Flags, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.game import classic, read, rules
from briscola_env.game.bits import lowest
from briscola_env.game.cards import NUM_ACTIONS, NUM_CARDS, ONE_SUIT, RANK_POINTS
from briscola_env.game.rules import State

KINDS = ("concedes", "spurns the win", "wastes a top trump", "gives a carico", "trumps its partner")
NEVER_RIGHT = 2  # the first kinds

_CARICHI = sum(1 << card for card in range(NUM_CARDS) if RANK_POINTS[card % 10] >= 10)
_BLANKS = sum(1 << card for card in range(NUM_CARDS) if RANK_POINTS[card % 10] == 0)


@jitable
def odd_cards(view: State) -> tuple[int, int, int, int, int]:
    """For each of `KINDS`, the set of the mover's cards that are such. Once a side has 61, none is."""
    if rules.hand_decided(view):
        return 0, 0, 0, 0, 0
    seat, stake = read.turn(view), read.stake(view)
    hand, is_last = read.hand(view, seat), read.trick_size(view) == read.players(view) - 1
    trumps = hand & ONE_SUIT << 10 * read.trump(view)
    plain = hand & ~trumps

    # In the last drawing trick it matters who takes it.
    idle = stake == 0 and rules.stock_size(view) > read.players(view)
    wasted = trumps & _CARICHI if idle and plain & _BLANKS else 0
    if not is_last:
        return 0, 0, wasted, 0, 0

    is_ours = read.best_is_ours(view)
    takers = hand if is_ours else hand & rules.cards_beating(read.best_card(view), read.trump(view))
    conceding, spurning = wrong_cards(classic, view)
    winners = worth_at_least(takers, 61 - read.points_for(view, seat) - stake)
    return (
        conceding,
        spurning,
        wasted,
        hand & ~takers & _CARICHI if plain & ~_CARICHI else 0,
        trumps & ~winners if is_ours and plain else 0,
    )


@kernel
def odd_actions(views: Ints) -> Flags:
    """By view, kind and action."""
    flags = np.zeros((len(views), len(KINDS), NUM_ACTIONS), np.bool_)
    for row in range(len(views)):
        for kind, cards in enumerate(odd_cards(views[row])):
            while cards:
                flags[row, kind, lowest(cards)] = True
                cards &= cards - 1
    return flags
