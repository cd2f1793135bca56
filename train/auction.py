"""Learning to bid.

Poor play makes every bid lose at first. A policy gradient then settles on passing, and never learns that
things have changed. So a bid's logit is instead fitted to what that bid gains over passing, which goes on
being measured however seldom it is made.
"""

import numpy as np
import torch
from torch import Tensor

from briscola_env.encoding.arrays import Flags, Floats, Ints
from briscola_env.game import chiamata
from briscola_env.game.cards import BID_TWO, FIRST_BID, FIRST_CALL, PASS
from briscola_env.train.slots import Schedule

GAME_POINTS_A_LOGIT = 0.1
ERROR_WEIGHT = 0.05  # beside the policy gradient, with which it shares the network
BY_HABIT = 0.04  # the share of bids that ignore the network, so that some hands are always played
_BEST_TRIED = 2  # bids, besides passing, the next one, and two at random
_MULTIPLIERS = np.array([chiamata.multiplier_of(action) for action in range(chiamata.NUM_ACTIONS)])


def is_bidding(actions: Ints) -> Flags:
    """The rows with a choice between passing, in the first slot, and the next bid, in the second."""
    return np.asarray((actions[:, 0] == PASS) & (actions[:, 1] >= 0))


def choices(
    next_bids: Ints, logits: Floats, slots: int, schedule: Schedule, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """There are too many bids to value them all. These are the ones that are, and their probabilities."""
    rows, bids = np.arange(len(logits))[:, None], np.arange(FIRST_BID, FIRST_CALL)
    steps = bids - next_bids[:, None]
    actions = np.full((len(logits), slots), -1)
    actions[:, 0], actions[:, 1] = PASS, next_bids
    left, noise = steps > 0, rng.gumbel(size=steps.shape)
    ratings: list[np.ndarray] = [*[logits[:, bids]] * _BEST_TRIED, noise - 0.3 * steps, noise[:, ::-1]]
    for slot, rating in enumerate(ratings, 2):
        picks = np.where(left, rating, -np.inf).argmax(axis=1, keepdims=True)
        actions[:, slot] = np.where(left[rows, picks], bids[picks], -1)[:, 0]
        left[rows, picks] = False
    learnt = logits[rows, actions] * (GAME_POINTS_A_LOGIT / schedule.bid_temperature)
    mixed = (1 - BY_HABIT) * _softmax(learnt, actions) + BY_HABIT * _softmax(_habit(actions), actions)
    return actions, mixed.astype(np.float32)


def squared_error(logits: Tensor, actions: Ints, advantages: Floats, schedule: Schedule) -> Tensor:
    """A high target's gain is taken without its multiplier, which keeps its sign and tames its size."""
    gains = (advantages - advantages[:, :1]) / _MULTIPLIERS[actions]
    wanted = torch.from_numpy(gains + schedule.bid_temperature * _habit(actions)).to(logits)
    slots = torch.from_numpy(actions).to(logits.device)
    errors = GAME_POINTS_A_LOGIT * logits.gather(1, slots.clamp(min=0)) - wanted
    return ERROR_WEIGHT * (errors.square() * (slots >= 0)).sum()


def _habit(actions: Ints) -> np.ndarray:
    """Log-weights for raising as people do: by little, and seldom jumping to a target."""
    steps = np.maximum(actions - actions[:, 1:2], 0)
    return np.asarray(-0.3 * steps - 2.0 * ((actions > BID_TWO) & (actions[:, 1:2] <= BID_TWO)))


def _softmax(logits: np.ndarray, actions: Ints) -> np.ndarray:
    logits = np.where(actions >= 0, logits, -np.inf)
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
