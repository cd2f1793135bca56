"""Worlds that fit a view of Chiamata.

Four hands of eight are too many to weigh deal by deal, as the classic search does. So a network reads the
bids and the play, and says how likely any deal is. scripts/train_belief.py makes it.
"""

import functools
from importlib import resources

import numpy as np
import safetensors.numpy

from briscola_env.agents.networks.network import Network
from briscola_env.encoding import chiamata_v1, suits
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.compiled import jitable, kernel
from briscola_env.engine.shuffle import Streams, random_below, random_share, shuffle
from briscola_env.engine.worlds import list_cards
from briscola_env.game import chiamata
from briscola_env.game.bits import count, members
from briscola_env.game.cards import NUM_CARDS, ONE_SUIT, RANK_POINTS
from briscola_env.game.chiamata import SEATS

FILE = "belief-v2-5p.safetensors"

# The network's outputs, for each other seat in the order of play. A deal's log-odds are the sum of those for
# each seat's cards and its grade. Cards alone could not say that a bidder has a long suit, unknown which.
GRADES = 20
FIRST_GRADE = NUM_CARDS
IS_PARTNER = FIRST_GRADE + GRADES  # a logit of its own, since the called card matters most
OUTPUTS_A_SEAT = IS_PARTNER + 1

_GRADE_OF_SUIT = np.array(
    [
        min(GRADES - 1, sum(8 + RANK_POINTS[rank] for rank in members(held)) // 4)
        for held in range(ONE_SUIT + 1)
    ]
)
_SWAPS_A_CARD = 10
_GOLDEN = (5**0.5 - 1) / 2  # steps of this size spread any number of points evenly round a circle


@functools.cache
def shipped() -> Network:
    tensors = safetensors.numpy.load((resources.files("briscola_env.checkpoints") / FILE).read_bytes())
    arrays = [tensors[str(index)].astype(np.float32) for index in range(len(tensors))]
    return Network(list(zip(arrays[::2], arrays[1::2], strict=True)))


def sample_worlds(network: Network, view: Ints, seat: int, number: int, streams: Streams) -> Ints:
    """The seat's view with every hand filled in."""
    known, words = view.tolist(), [0] * network.words
    order = chiamata_v1.order_for(known, seat, suits.SORTED)
    chiamata_v1.encode(known, seat, order, words)
    by_seat = np.zeros((SEATS, OUTPUTS_A_SEAT), np.float32)
    others = [chiamata.seat_after(seat, offset) for offset in range(1, SEATS)]
    by_seat[others] = network(np.array([words])).reshape(SEATS - 1, OUTPUTS_A_SEAT)
    by_seat[:, :NUM_CARDS] = by_seat[:, [suits.named_action(card, order) for card in range(NUM_CARDS)]]
    holds_cards = [other in others and chiamata.hand_size(known, other) > 0 for other in range(SEATS)]
    odds = np.exp(by_seat[:, IS_PARTNER].astype(np.float64)) * holds_cards
    return _draw(view, seat, by_seat, odds.cumsum(), number, streams)


@jitable
def grade(view: Ints, seat: int, hand: int) -> int:
    """How strong the seat was dealt, if it now holds this: in trumps, or until the call in its best suit."""
    dealt = hand | chiamata.played_by(view, seat)
    if chiamata.playing(view):
        return int(_GRADE_OF_SUIT[dealt >> 10 * (chiamata.called_card(view) // 10) & ONE_SUIT])
    best = 0
    for suit in range(4):
        best = max(best, _GRADE_OF_SUIT[dealt >> 10 * suit & ONE_SUIT])
    return best


@jitable
def secret_card(view: Ints, seat: int) -> int:
    """As a set: the called card, if this seat does not know where it is."""
    return (
        1 << chiamata.called_card(view) & chiamata.unseen_cards(view, seat) if chiamata.playing(view) else 0
    )


@kernel
def _draw(
    view: Ints, seat: int, log_odds: Floats, partners: np.ndarray, number: int, streams: Streams
) -> Ints:
    """`partners` has the running sums of the seats' odds of holding the called card."""
    secret = secret_card(view, seat)
    free = chiamata.unseen_cards(view, seat) & ~secret
    cards, owners = np.empty(count(free), np.int64), np.empty(count(free), np.int64)
    list_cards(free, cards)
    worlds, hands = np.empty((number, len(view)), np.int64), np.empty(SEATS, np.int64)
    start = random_share(streams, 0)
    for row in range(number):
        hands[:] = 0
        hands[np.searchsorted(partners, (start + row * _GOLDEN) % 1 * partners[-1])] = secret
        dealt = 0
        for other in range(SEATS):
            for _ in range(0 if other == seat else chiamata.hand_size(view, other) - count(hands[other])):
                owners[dealt], dealt = other, dealt + 1
        shuffle(owners, streams, 0)
        for index in range(len(cards)):
            hands[owners[index]] |= 1 << cards[index]
        for _ in range(_SWAPS_A_CARD * len(cards)):
            _try_a_swap(view, log_odds, cards, owners, hands, streams)
        for cell in range(len(view)):
            worlds[row, cell] = view[cell]
        for other in range(SEATS):
            chiamata.give(worlds[row], other, hands[other])
    return worlds


@jitable
def _try_a_swap(
    view: Ints, log_odds: Floats, cards: Ints, owners: Ints, hands: Ints, streams: Streams
) -> None:
    """A step of Metropolis."""
    first, second = random_below(streams, 0, len(cards)), random_below(streams, 0, len(cards))
    one, other = owners[first], owners[second]
    if one == other:
        return
    gain = _gain(view, log_odds, one, hands[one], cards[first], cards[second])
    gain += _gain(view, log_odds, other, hands[other], cards[second], cards[first])
    if gain >= 0 or np.exp(gain) > random_share(streams, 0):
        both = 1 << cards[first] | 1 << cards[second]
        hands[one] ^= both
        hands[other] ^= both
        owners[first], owners[second] = other, one


@jitable
def _gain(view: Ints, log_odds: Floats, seat: int, hand: int, given: int, taken: int) -> float:
    before, after = grade(view, seat, hand), grade(view, seat, hand ^ 1 << given ^ 1 << taken)
    by_cards = log_odds[seat, taken] - log_odds[seat, given]
    return float(by_cards + log_odds[seat, FIRST_GRADE + after] - log_odds[seat, FIRST_GRADE + before])
