"""Who holds the cards that a Chiamata player cannot see.

Four hands of eight are too many to weigh deal by deal, as the classic search does. So a network reads the
bids and the play, and gives each unseen card its odds for each seat. scripts/train_belief.py makes it.
"""

import functools
from importlib import resources

import numpy as np
import safetensors.numpy

from briscola_env.agents.networks.network import Network
from briscola_env.encoding import chiamata_v1, suits
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.compiled import kernel
from briscola_env.engine.shuffle import Streams, random_below, random_share, shuffle
from briscola_env.engine.worlds import list_cards
from briscola_env.game import chiamata, read, rules
from briscola_env.game.bits import count, members
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.chiamata import SEATS

FILE = "belief-5p.safetensors"
_SWAPS_A_CARD = 8


@functools.cache
def shipped() -> Network:
    """Its outputs are logits: for each of the four other seats in the order of play, one for each card."""
    tensors = safetensors.numpy.load((resources.files("briscola_env.checkpoints") / FILE).read_bytes())
    arrays = [tensors[str(index)].astype(np.float32) for index in range(len(tensors))]
    return Network(list(zip(arrays[::2], arrays[1::2], strict=True)))


def holders(belief: Network, view: list[int], seat: int) -> Floats:
    """By card and seat, the chance that it holds the card. A card that this seat can see has zeros."""
    order, words = chiamata_v1.order_for(view, seat, suits.SORTED), [0] * belief.words
    chiamata_v1.encode(view, seat, order, words)
    logits = belief(np.array([words]))[0].reshape(SEATS - 1, NUM_CARDS)
    others = [chiamata.seat_after(seat, offset) for offset in range(1, SEATS)]
    unseen = np.array(members(chiamata.unseen_cards(view, seat)), np.int64)
    odds = np.exp(logits - logits.max(axis=0))[:, [suits.named_action(card, order) for card in unseen]].T
    odds *= [chiamata.hand_size(view, other) > 0 for other in others]
    chances = np.zeros((NUM_CARDS, SEATS), np.float32)
    chances[unseen[:, None], others] = odds / odds.sum(axis=1, keepdims=True)
    return chances


@kernel
def draw_worlds(view: Ints, chances: Floats, number: int, streams: Streams) -> Ints:
    """The mover's view with every hand filled in, each way as likely as the product of its cards' chances.

    Who is the partner matters most, so each seat gets the called card in its exact share of the worlds.
    """
    mover, called = read.turn(view), chiamata.called_card(view)
    free = chiamata.unseen_cards(view, mover)
    is_secret = chiamata.playing(view) and free >> called & 1 == 1
    if is_secret:
        free ^= 1 << called
    cards, seats = np.empty(count(free), np.int64), np.empty(count(free), np.int64)
    list_cards(free, cards)
    worlds, start = np.empty((number, len(view)), np.int64), random_share(streams, 0)
    for row in range(number):
        for cell in range(len(view)):
            worlds[row, cell] = view[cell]
        partner, below, dealt = rules.NOBODY, 0.0, 0
        for seat in range(SEATS if is_secret else 0):
            if chances[called, seat] > 0 and below <= (row + start) / number:
                partner = seat
            below += chances[called, seat]
        if is_secret:
            chiamata.give(worlds[row], partner, called)
        for seat in range(SEATS):
            for _ in range(0 if seat == mover else chiamata.hand_size(view, seat) - (seat == partner)):
                seats[dealt], dealt = seat, dealt + 1
        shuffle(seats, streams, 0)
        for _ in range(_SWAPS_A_CARD * len(cards)):  # Metropolis
            one, other = random_below(streams, 0, len(cards)), random_below(streams, 0, len(cards))
            now = chances[cards[one], seats[one]] * chances[cards[other], seats[other]]
            swapped = chances[cards[one], seats[other]] * chances[cards[other], seats[one]]
            if swapped >= now * random_share(streams, 0):
                seats[one], seats[other] = seats[other], seats[one]
        for index in range(len(cards)):
            chiamata.give(worlds[row], seats[index], cards[index])
    return worlds
