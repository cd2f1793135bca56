"""Learning to bid, and to call a suit.

Poor play makes every bid lose at first. A policy gradient then settles on passing, and on calling the suit
that loses least, and never learns that things have changed. So here a logit is instead fitted to what its
action gains over the first slot's, which goes on being measured however seldom the action is taken.
"""

import numpy as np

from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.game import chiamata
from briscola_env.game.cards import BID_TWO, FIRST_BID, FIRST_CALL, PASS
from briscola_env.train.slots import Schedule

GAME_POINTS_A_LOGIT = 0.1
BY_HABIT = 0.04  # the share of bids that ignore the network, so that some hands are always played
_CALLS_COOLING = 0.25
_MULTIPLIERS = np.array([*map(chiamata.multiplier_of, range(FIRST_CALL)), 1, 1, 1, 1])


def is_auction(actions: Ints) -> Flags:
    """The rows with a choice of bids or of calls."""
    return np.asarray(actions[:, 1] > PASS)


def choices(legal: Ints, logits: Floats, schedule: Schedule, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """From slots with the first legal actions: those that are to be valued, and their probabilities."""
    actions, bidding = legal.copy(), legal[:, 0] == PASS
    actions[bidding, 2:] = _other_bids(legal[bidding], logits[bidding], rng)
    # A hot call would lose hands that were well bid, and so teach passing.
    temperatures = np.where(bidding, 1, _CALLS_COOLING)[:, None] * schedule.bid_temperature
    learnt = _softmax(GAME_POINTS_A_LOGIT * np.take_along_axis(logits, actions, 1) / temperatures, actions)
    mixed = (1 - BY_HABIT) * learnt + BY_HABIT * _softmax(_habit(actions), actions)
    return actions, mixed.astype(np.float32)


def _other_bids(legal: Ints, logits: Floats, rng: np.random.Generator) -> Ints:
    """There are too many to value all. After passing and the next bid: the best, a near one, and any."""
    rows, bids = np.arange(len(legal)), np.arange(FIRST_BID, FIRST_CALL)
    steps, others = bids - legal[:, 1:2], np.full_like(legal[:, 2:], -1)
    left, (near, anyhow) = steps > 0, rng.gumbel(size=(2, *steps.shape))
    for slot, rating in enumerate([logits[:, bids], near - 0.3 * steps, anyhow]):
        picks = np.where(left, rating, -np.inf).argmax(axis=1)
        others[:, slot] = np.where(left[rows, picks], bids[picks], -1)
        left[rows, picks] = False
    return others


def wanted_logits(actions: Ints, advantages: Floats, schedule: Schedule) -> Floats:
    """A high target's gain is taken without its multiplier, which keeps its sign and tames its size."""
    gains = (advantages - advantages[:, :1]) / _MULTIPLIERS[actions]
    wanted = (gains + schedule.bid_temperature * _habit(actions)) / GAME_POINTS_A_LOGIT
    return np.asarray(wanted, np.float32)


def _habit(actions: Ints) -> np.ndarray:
    """Log-weights for raising as people do: by little, and seldom jumping to a target."""
    steps = np.maximum(actions - actions[:, 1:2], 0)
    jumps = (actions > BID_TWO) & (actions[:, 1:2] <= BID_TWO)
    return np.where(actions < FIRST_CALL, -0.3 * steps - 2.0 * jumps, 0)


def _softmax(logits: np.ndarray, actions: Ints) -> np.ndarray:
    logits = np.where(actions >= 0, logits, -np.inf)
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
