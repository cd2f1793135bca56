"""A move's candidate actions, which lie in slots: relabelled, and padded with -1."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding import suits
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.encoding.variants import Encoding
from briscola_env.engine.by_game import game_kernel
from briscola_env.engine.compiled import kernel
from briscola_env.engine.raw import RawBatch
from briscola_env.game import read
from briscola_env.game.actions import first, rest
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.variants import Rules

POINTS_SCALE = 60


class Schedule(NamedTuple):
    """The settings that change as a run goes on."""

    points_weight: float
    entropy_bonus: float
    bid_temperature: float  # in game points


def in_play(games: RawBatch) -> Ints:
    """The rows with a choice still to come. The last trick holds none."""
    return np.flatnonzero((games.turn >= 0) & (games.tricks() < NUM_CARDS // games.options.num_players - 1))


@game_kernel
def legal_slots(game: Rules, encoding: Encoding, views: Ints, naming: int, imposed: Ints, slots: int) -> Ints:
    """Each row's first legal actions. An imposed action stands alone."""
    actions = np.full((len(views), slots), -1, np.int64)
    for row, view in enumerate(views):
        order = encoding.order_for(view, read.turn(view), naming)
        if imposed[row] >= 0:
            actions[row, 0] = suits.named_action(imposed[row], order)
            continue
        left = suits.relabel(game.legal_actions(view), order)
        for slot in range(slots):
            if left:
                actions[row, slot], left = first(left), rest(left)
    return actions


@kernel
def softmax(logits: Floats, actions: Ints) -> Floats:
    probabilities = np.zeros(actions.shape, np.float32)
    for row in range(len(actions)):
        slots, top, total = 0, -np.inf, 0.0
        while slots < actions.shape[1] and actions[row, slots] >= 0:
            top = max(top, logits[row, actions[row, slots]])
            slots += 1
        for slot in range(slots):
            probabilities[row, slot] = np.exp(logits[row, actions[row, slot]] - top)
            total += probabilities[row, slot]
        for slot in range(slots):
            probabilities[row, slot] /= total
    return probabilities


@kernel
def draw(actions: Ints, probabilities: Floats, shares: NDArray[np.float64]) -> Ints:
    taken = np.zeros(len(actions), np.int64)
    for row in range(len(actions)):
        below = 0.0
        for slot in range(actions.shape[1]):
            if actions[row, slot] >= 0 and below <= shares[row]:
                taken[row] = slot
            below += probabilities[row, slot]
    return taken
