"""Several agents against one opponent on the same deals: the difference of two, or the pool of many."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from briscola_env.agents.arena.duel import Arena, Pairing
from briscola_env.agents.arena.entrants import refuse_repeats
from briscola_env.agents.arena.intervals import Interval, pooled_interval
from briscola_env.agents.arena.results import Result
from briscola_env.agents.pools import PoolSpec
from briscola_env.agents.registry import Spec
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_list

MAX_POOLED = 1000


@dataclass(frozen=True)
class Comparison:
    results: tuple[Result, Result]
    difference: float
    """The first agent's score less the second's."""
    interval: Interval
    """The difference's 95% interval, paired by deal."""

    def to_dict(self) -> dict[str, Any]:
        results = [result.to_dict() for result in self.results]
        return {"difference": self.difference, "interval": list(self.interval), "results": results}

    def __str__(self) -> str:
        first, second = self.results
        gap = first.scoring.in_words(self.difference, self.interval, is_gap=True)
        return f"{first}\n{second}\n{first.agent} less {second.agent}, on the same deals: {gap}"


@dataclass(frozen=True)
class Pooled:
    results: tuple[Result, ...]
    score: float
    interval: Interval
    """The 95% interval of the method's mean score, over training seeds and deals."""

    def to_dict(self) -> dict[str, Any]:
        results = [result.to_dict() for result in self.results]
        return {"score": self.score, "interval": list(self.interval), "results": results}

    def __str__(self) -> str:
        first = self.results[0]
        score = first.scoring.in_words(self.score, self.interval, over=", over seeds and deals")
        pooled = f"{len(self.results)} seeds pooled, against {first.opponent}: {score}"
        return "\n".join([*map(str, self.results), pooled])


def compare(
    first: Spec,
    second: Spec,
    against: PoolSpec = "heuristic",
    *,
    partner: PoolSpec | None = None,
    **table: Any,
) -> Comparison:
    """How much better `first` does than `second` against a third. It takes the keywords of `evaluate`."""
    one, other = Arena(**table).play([Pairing(agent, against, partner) for agent in (first, second)])
    widest = one.scoring.scale.highest - one.scoring.scale.lowest
    interval = one.scoring.interval(one.scores - other.scores, -widest, widest)
    return Comparison((one, other), one.score - other.score, interval)


def pool(
    agents: Sequence[Spec], against: PoolSpec = "heuristic", *, partner: PoolSpec | None = None, **table: Any
) -> Pooled:
    """One score for a method, from an agent for each training seed. It takes the keywords of `evaluate`."""
    agents = as_list(agents, "the agents to pool", MAX_POOLED)
    if len(agents) < 2:
        raise BriscolaError("a pool needs at least two agents, one for each training seed")
    refuse_repeats(agents, "the pool")
    results = Arena(**table).play([Pairing(agent, against, partner) for agent in agents])
    scores = np.array([result.scores for result in results])
    lowest, highest, _ = results[0].scoring.scale
    return Pooled(tuple(results), float(scores.mean()), pooled_interval(scores, lowest, highest))
