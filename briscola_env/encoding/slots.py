"""The hand as three slots, for learners that take no mask. It runs interpreted and compiled."""

from briscola_env.encoding.suits import SuitOrder, relabel
from briscola_env.game.bits import lowest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.rules import HANDS, TRUMP, State

NUM_SLOTS = 3


def encode_slots(state: State, seat: int, order: SuitOrder, words: State) -> None:
    """Fill the last three words: plain cards by rank and then suit, then trumps by rank, round and round."""
    hand = relabel(state[HANDS + seat], order)
    trump = 0 if order[0] == state[TRUMP] else state[TRUMP]
    places = 0  # a set, in which each card stands at its place in that order
    while hand:
        suit, rank = divmod(lowest(hand), 10)
        places |= 1 << (NUM_CARDS + rank if suit == trump else 4 * rank + suit)
        hand &= hand - 1
    left = places
    for slot in range(NUM_SLOTS):
        words[len(words) - NUM_SLOTS + slot] = 1 << _card_at(lowest(left), trump) if places else 0
        left = left & (left - 1) or places


def _card_at(place: int, trump: int) -> int:
    return 10 * trump + place - NUM_CARDS if place >= NUM_CARDS else 10 * (place % 4) + place // 4
