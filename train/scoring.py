"""When the curve gets a point, and on how many hands. Every process plays its share of them."""

from collections.abc import Callable

import numpy as np
import torch

from briscola_env.agents.arena.duel import evaluate
from briscola_env.agents.arena.intervals import mean_interval
from briscola_env.agents.arena.seatings import SCALES, first_seats
from briscola_env.agents.base import ArrayAgent
from briscola_env.agents.specs import BOTS
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import new_streams
from briscola_env.game import chiamata
from briscola_env.game.options import CHIAMATA, CLASSIC, Options
from briscola_env.train.config import Config
from briscola_env.train.curve import Point
from briscola_env.train.ppo import Learner

CURVE_POINTS = 20
LONGEST_CURVE_STEP = 10_000_000
CURVE_SEED = 1 << 40  # far from the seeds that people give the arena
SCORING_SHARE = 0.09  # of a run's time
FEWEST_DEALS = 10

_DEALS_AT_ONCE = 500  # then the processes meet, so that none waits long, and Ctrl-C is heard
_DECISIONS_A_HAND = {CLASSIC: 38, CHIAMATA: 46}


def is_due(learner: Learner) -> bool:
    progress, step = learner.progress, _step(learner.config)
    if not progress.curve:
        return True
    last = progress.curve[-1].decisions
    return progress.decisions // step > last // step or (learner.done >= 1 and progress.decisions > last)


def deals_a_point(config: Config, processes: int, dtype: torch.dtype) -> int:
    """From the settings and not from a clock, so that a run's curve can be made again."""
    a_round = processes * config.hands_per_round * _DECISIONS_A_HAND[config.variant]
    playings = len(first_seats(Options.for_size(config.players)))
    a_round //= playings if config.opponent else 1
    points = 1 + min(-(-config.decisions // _step(config)), -(-config.decisions // a_round))
    hands = SCORING_SHARE * config.decisions / _cost_of_a_hand(config, dtype) / points
    return max(FEWEST_DEALS, int(float(f"{hands / playings:.2g}")))


def score(learner: Learner, stopping: Callable[[], bool]) -> Point | None:
    """The point for the learner as it is, always on the same deals. None if the run is stopped meanwhile."""
    cluster, agent = learner.cluster, learner.model.actor.agent("the learner")
    options, deals = (
        Options.for_size(learner.config.players),
        deals_a_point(learner.config, cluster.size, learner.dtype),
    )
    playings, (lowest, highest, step) = len(first_seats(options)), SCALES[options.variant]
    counts = np.zeros(round((highest - lowest) / step) + 1, np.int64)  # of the deals with each score
    turns = -(-deals // (_DEALS_AT_ONCE * cluster.size))
    shares = [len(share) for share in np.array_split(np.arange(deals), turns * cluster.size)]
    for part in range(cluster.rank, len(shares), cluster.size):
        if part >= cluster.size and stopping():
            return None
        if shares[part]:
            with learner.league.rival() as rival:
                hands, seed = playings * shares[part], CURVE_SEED + part
                result = evaluate(agent, rival, hands=hands, seed=seed, **options.keywords())
            np.add.at(counts, np.rint((result.scores - lowest) / step).astype(int), 1)
    scores = lowest + step * np.repeat(np.arange(len(counts)), cluster.totals(*counts.tolist()))
    auctions = _auctions(agent, min(deals, _DEALS_AT_ONCE)) if options.variant == CHIAMATA else ()
    interval = mean_interval(scores, lowest, highest)
    return Point(learner.progress.decisions, float(scores.mean()), playings * deals, *interval, *auctions)


def _auctions(agent: ArrayAgent, hands: int) -> tuple[float, float]:
    """With it in all five seats: the share of hands thrown in, and of the others that the callers won.

    It makes its likeliest bids here, since those that training draws would hide a collapse into passing.
    """
    games = RawBatch(Options(variant=CHIAMATA), new_streams(CURVE_SEED, hands))
    while len(rows := np.flatnonzero(games.turn >= 0)):
        games.play(rows, agent.act_rows(games.view_rows(rows)))
    made = [chiamata.outcome(state) > 0 for state in games.states.tolist() if not chiamata.thrown_in(state)]
    return 1 - len(made) / hands, sum(made) / max(1, len(made))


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
