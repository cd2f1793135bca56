"""A move's candidate actions, which lie in slots: relabelled, and padded with -1."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.encoding import suits
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.encoding.variants import Encoding
from briscola_env.engine.by_game import game_kernel
from briscola_env.engine.compiled import kernel
from briscola_env.game import read
from briscola_env.game.actions import first, rest
from briscola_env.game.variants import Rules

POINTS_SCALE = 60


class Schedule(NamedTuple):
    """The settings that change as a run goes on."""

    points_weight: float
    entropy_bonus: float
    bid_temperature: float  # in game points


class Ahead(NamedTuple):
    """What each slot leads to. A bearing is the integer by which a game reads its critic's outputs."""

    words: Ints  # what the critic sees
    bearings: Ints
    weights: NDArray[np.float64]  # by part: how much the mover cares for it
    rewards: Floats  # by slot, seat and part
    discounts: Floats  # by slot and part, on the next state's value; all 0 where there is none
    next_words: Ints  # this and the next have a row for each slot that has a next state
    next_bearings: Ints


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
