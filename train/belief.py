"""What Chiamata's belief learns from: true deals, and their neighbours. scripts/train_belief.py trains it."""

import numpy as np

from briscola_env.agents.search.chiamata.belief import FIRST_GRADE, OUTPUTS_A_SEAT, grade, secret_card
from briscola_env.encoding import chiamata_v1, suits
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.shuffle import Streams, random_below
from briscola_env.engine.worlds import list_cards
from briscola_env.game import chiamata, read
from briscola_env.game.bits import count
from briscola_env.game.cards import NUM_CARDS

SWAPS = 32  # for each position


@kernel
def questions(states: Ints, rows: Ints, seats: Ints, streams: Streams) -> tuple[Ints, Ints, Ints, Ints]:
    """For a seat in each of these states: its observation; for each of some swaps of two cards that it cannot
    see, the four outputs that the deal gains by it, and the four that it loses; and the partner's place among
    the other seats, or -1 if that is no secret."""
    words = np.empty((len(rows), chiamata_v1.WORDS), np.int64)
    gained, lost = np.zeros((len(rows), SWAPS, 4), np.int64), np.zeros((len(rows), SWAPS, 4), np.int64)
    partners, cards = np.full(len(rows), -1), np.empty(NUM_CARDS, np.int64)
    for index, row in enumerate(rows):
        state, seat = states[row], seats[index]
        order, secret = chiamata_v1.order_for(state, seat, suits.SORTED), secret_card(state, seat)
        chiamata_v1.encode(state, seat, order, words[index])
        if secret:
            partners[index] = chiamata.offset_from(seat, chiamata.partner(state)) - 1
        free = chiamata.unseen_cards(state, seat) & ~secret
        list_cards(free, cards)
        for swap in range(SWAPS):
            pair = cards[random_below(streams, 0, count(free))], cards[random_below(streams, 0, count(free))]
            if _holder(state, pair[0]) == _holder(state, pair[1]):
                continue
            for side in range(2):
                given, taken = pair[side], pair[1 - side]
                holder = _holder(state, given)
                hand, first = (
                    read.hand(state, holder),
                    OUTPUTS_A_SEAT * (chiamata.offset_from(seat, holder) - 1),
                )
                gained[index, swap, side] = first + suits.named_action(taken, order)
                lost[index, swap, side] = first + suits.named_action(given, order)
                after = hand ^ 1 << given ^ 1 << taken
                gained[index, swap, 2 + side] = first + FIRST_GRADE + grade(state, holder, after)
                lost[index, swap, 2 + side] = first + FIRST_GRADE + grade(state, holder, hand)
    return words, gained, lost, partners


@jitable
def _holder(state: Ints, card: int) -> int:
    seat = 0
    while not read.hand(state, seat) >> card & 1:
        seat += 1
    return seat
