"""When the curve gets a point, and on how many hands. Every process plays its share of them."""

from collections.abc import Callable

import numpy as np
import torch

from briscola_env.agents.arena.duel import evaluate
from briscola_env.agents.arena.intervals import mean_interval
from briscola_env.agents.specs import BOTS
from briscola_env.train.config import Config
from briscola_env.train.curve import Point
from briscola_env.train.ppo import Learner

CURVE_POINTS = 20
LONGEST_CURVE_STEP = 10_000_000
CURVE_SEED = 1 << 40  # far from the seeds that people give the arena
SCORING_SHARE = 0.09  # of a run's time
FEWEST_PAIRS = 10

_PAIRS_AT_ONCE = 500  # then the processes meet, so that none waits long, and Ctrl-C is heard
_DECISIONS_A_HAND = 38
_PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)


def is_due(learner: Learner) -> bool:
    progress, step = learner.progress, _step(learner.config)
    if not progress.curve:
        return True
    last = progress.curve[-1].decisions
    return progress.decisions // step > last // step or (learner.done >= 1 and progress.decisions > last)


def pairs_a_point(config: Config, processes: int, dtype: torch.dtype) -> int:
    """From the settings and not from a clock, so that a run's curve can be made again."""
    a_round = processes * config.hands_per_round * _DECISIONS_A_HAND // (2 if config.opponent else 1)
    points = 1 + min(-(-config.decisions // _step(config)), -(-config.decisions // a_round))
    hands = SCORING_SHARE * config.decisions / _cost_of_a_hand(config, dtype) / points
    return max(FEWEST_PAIRS, int(float(f"{hands / 2:.2g}")))


def score(learner: Learner, stopping: Callable[[], bool]) -> Point | None:
    """The point for the learner as it is, always on the same deals. None if the run is stopped meanwhile."""
    cluster, agent, players = (
        learner.cluster,
        learner.model.actor.agent("the learner"),
        learner.config.players,
    )
    pairs = pairs_a_point(learner.config, cluster.size, learner.dtype)
    counts = np.zeros(len(_PAIR_SCORES), np.int64)
    turns = -(-pairs // (_PAIRS_AT_ONCE * cluster.size))
    shares = [len(share) for share in np.array_split(np.arange(pairs), turns * cluster.size)]
    for part in range(cluster.rank, len(shares), cluster.size):
        if part >= cluster.size and stopping():
            return None
        if shares[part]:
            with learner.league.rival() as rival:
                hands, seed = 2 * shares[part], CURVE_SEED + part
                result = evaluate(agent, rival, hands=hands, num_players=players, seed=seed)
            counts += [np.count_nonzero(result.scores == value) for value in _PAIR_SCORES]
    scores = np.repeat(_PAIR_SCORES, cluster.totals(*counts.tolist()))
    return Point(learner.progress.decisions, float(scores.mean()), 2 * pairs, *mean_interval(scores))


def _step(config: Config) -> int:
    return max(1, min(LONGEST_CURVE_STEP, config.decisions // CURVE_POINTS))


def _cost_of_a_hand(config: Config, dtype: torch.dtype) -> float:
    """At most how long a hand takes to score, in decisions of training. benchmarks/training.py checks it."""
    if config.device == "cuda":  # training is many times faster there, and the arena is not
        return 50
    if config.rival not in BOTS:
        return 20  # its moves in a hand, against one for each decision
    if config.actor:
        return 6 * config.threads
    training_is_quick = dtype == torch.bfloat16 or config.width < Config.width
    return (5 if training_is_quick else 1.7) * config.threads
