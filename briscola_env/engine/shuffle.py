"""Random streams for kernels. A seed gives the same deals on every machine and NumPy version."""

import numpy as np
from numpy.typing import NDArray

from briscola_env.engine.compiled import jitable
from briscola_env.formats.inputs import as_seed
from briscola_env.game.cards import NUM_CARDS

Streams = NDArray[np.uint64]
"""One SplitMix64 state for each row, so that a row's deals do not depend on the other rows."""


def new_streams(seed: int | list[int] | None, count: int) -> Streams:
    return np.random.SeedSequence(seed).generate_state(count, np.uint64).view(np.uint64)


def users_streams(seed: object, count: int) -> Streams:
    if isinstance(seed, np.random.Generator):
        return seed.integers(2**64, size=count, dtype=np.uint64)
    return new_streams(as_seed(seed), count)


@jitable
def random_below(streams: Streams, row: int, bound: int) -> int:
    streams[row] += np.uint64(0x9E3779B97F4A7C15)
    mixed = streams[row]
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(32))) * bound >> 32


@jitable
def random_share(streams: Streams, row: int) -> float:
    """Between 0 and 1, and never either."""
    return (random_below(streams, row, 1 << 30) + 0.5) / (1 << 30)


@jitable
def shuffle(cards: NDArray[np.int64], streams: Streams, row: int) -> None:
    for last in range(len(cards) - 1, 0, -1):
        other = random_below(streams, row, last + 1)
        cards[last], cards[other] = cards[other], cards[last]


@jitable
def shuffle_new_deck(deck: NDArray[np.int64], streams: Streams, row: int) -> None:
    for card in range(NUM_CARDS):
        deck[card] = card
    shuffle(deck, streams, row)
