"""When the curve gets a point, and on how many hands. Every process plays its share of them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch

from briscola_env.agents.arena.duel import evaluate
from briscola_env.agents.arena.intervals import mean_interval
from briscola_env.agents.arena.seatings import first_seats
from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.agents.pools import SELF
from briscola_env.agents.seeding import global_generators_seeded
from briscola_env.agents.specs import BOTS
from briscola_env.engine.shuffle import new_streams
from briscola_env.game.options import Options
from briscola_env.game.variants import VARIANTS
from briscola_env.train.config import Config
from briscola_env.train.curve import Point
from briscola_env.train.pools import POOLS, on_the_curve, shares, weighted
from briscola_env.train.ppo import Learner
from briscola_env.train.variants import TRAINING

CURVE_POINTS = 20
LONGEST_CURVE_STEP = 10_000_000
CURVE_SEED = 1 << 40  # far from the seeds that people give the arena
SCORING_SHARE = 0.09  # of a run's time
FEWEST_DEALS = 10

_DEALS_AT_ONCE = 500  # then the processes meet, so that none waits long, and Ctrl-C is heard
_FORCED_MOVES = 2  # in a hand, roughly
_WITH_THE_LAST_TRICK = 20 / 19  # which training does not play


class _Table(NamedTuple):
    opponent: str
    partner: str


def is_due(learner: Learner) -> bool:
    progress, step = learner.progress, _step(learner.config)
    if not progress.curve:
        return True
    last = progress.curve[-1].decisions
    return progress.decisions // step > last // step or (learner.done >= 1 and progress.decisions > last)


def deals_a_point(config: Config, processes: int, dtype: torch.dtype) -> int:
    """From the settings and not from a clock, so that a run's curve can be made again."""
    a_round = int(processes * config.hands_per_round * _decisions_a_hand(config))
    playings = len(first_seats(Options.for_size(config.players)))
    points = 1 + min(-(-config.decisions // _step(config)), -(-config.decisions // a_round))
    hands = SCORING_SHARE * config.decisions / _cost_of_a_hand(config, dtype) / points
    return max(FEWEST_DEALS, int(float(f"{hands / playings:.2g}")))


def score(learner: Learner, stopping: Callable[[], bool]) -> Point | None:
    """The point for the learner as it is, always on the same deals. None if the run is stopped meanwhile."""
    cluster, agent = learner.cluster, learner.model.actor.agent("the learner")
    options = Options.for_size(learner.config.players)
    deals = deals_a_point(learner.config, cluster.size, learner.dtype)
    playings, (lowest, highest, step) = len(first_seats(options)), SCORINGS[options.variant].scale
    counts = np.zeros(round((highest - lowest) / step) + 1, np.int64)  # of the deals with each score
    turns = -(-deals // (_DEALS_AT_ONCE * cluster.size))
    parts = [len(part) for part in np.array_split(np.arange(deals), turns * cluster.size)]
    for part in range(cluster.rank, len(parts), cluster.size):
        if part >= cluster.size and stopping():
            return None
        for index, (table, number) in enumerate(_tables(learner.config, parts[part], CURVE_SEED + part)):
            seed = CURVE_SEED + part + index * len(parts)
            with global_generators_seeded(seed):  # the arena leaves them alone beside the learner, an object
                scores = evaluate(
                    agent,
                    learner.seating.spec(table.opponent),
                    partner=None if table.partner == SELF else learner.seating.spec(table.partner),
                    hands=playings * number,
                    seed=seed,
                    **options.keywords(),
                ).scores
            np.add.at(counts, np.rint((scores - lowest) / step).astype(int), 1)
    scores = lowest + step * np.repeat(np.arange(len(counts)), cluster.totals(*counts.tolist()))
    streams = new_streams(CURVE_SEED, min(deals, _DEALS_AT_ONCE))
    others = TRAINING[options.variant].self_play_figures(agent, streams)
    interval = mean_interval(scores, lowest, highest)
    return Point(learner.progress.decisions, float(scores.mean()), playings * deals, *interval, *others)


def _tables(config: Config, deals: int, seed: int) -> list[tuple[_Table, int]]:
    """An opponent and a partner are drawn for each deal. This is how many deals each pair gets."""
    rng = np.random.default_rng(seed)
    pools = [weighted(on_the_curve(getattr(config, key), key)) for key in POOLS]
    drawn = [[str(pool.specs[place]) for place in pool.draw(rng.random(deals))] for pool in pools]
    return sorted(Counter(map(_Table, *drawn)).items())


def _step(config: Config) -> int:
    return max(1, min(LONGEST_CURVE_STEP, config.decisions // CURVE_POINTS))


def _decisions_a_hand(config: Config) -> float:
    """In training, where fixed players' moves are none."""
    across = int(TRAINING[config.variant].seatings(config.players, opponents_only=True)[0].sum())
    fixed = across * (1 - shares(config.opponent).get(SELF, 0)) + 1 - shares(config.partner).get(SELF, 0)
    return (VARIANTS[config.variant].usual_moves - _FORCED_MOVES) * (1 - fixed / config.players)


def _cost_of_a_hand(config: Config, dtype: torch.dtype) -> float:
    """At most how long a hand takes to score, in decisions of training. benchmarks/training.py checks it."""
    if config.device == "cuda":  # training is many times faster there, and the arena is not
        return 50
    if any(name not in (*BOTS, SELF) for key in POOLS for name in on_the_curve(getattr(config, key), key)):
        # Fixed players may take all the time, and a curve leaves out the hands that have no other opponent.
        against_others = 1 - shares(config.opponent).get(SELF, 0) or 1
        return _WITH_THE_LAST_TRICK * _decisions_a_hand(config) / against_others
    if config.actor:
        return 6 * config.threads
    training_is_quick = dtype == torch.bfloat16 or config.width < Config.width
    return (5 if training_is_quick else 1.7) * config.threads
