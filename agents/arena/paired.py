"""Several agents against one opponent on the same deals: the difference of two, or the pool of many."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from briscola_env.agents.arena.duel import Arena, Pairing
from briscola_env.agents.arena.entrants import refuse_repeats
from briscola_env.agents.arena.intervals import Interval, mean_interval, pooled_interval
from briscola_env.agents.arena.results import Result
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
        (first, second), (low, high) = self.results, self.interval
        return (
            f"{first}\n{second}\n{first.agent} less {second.agent}, on the same deals: "
            f"{self.difference:+.1%} (95% interval {low:+.1%} to {high:+.1%})"
        )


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
        low, high = self.interval
        pooled = (
            f"{len(self.results)} seeds pooled, against {self.results[0].opponent}: {self.score:.1%} "
            f"(95% interval {low:.1%} to {high:.1%}, over seeds and deals)"
        )
        return "\n".join([*map(str, self.results), pooled])


def compare(
    first: Spec, second: Spec, against: Spec = "heuristic", *, partner: Spec | None = None, **table: Any
) -> Comparison:
    """How much better `first` does than `second` against a third. It takes the keywords of `evaluate`."""
    one, other = Arena(**table).play([Pairing(agent, against, partner) for agent in (first, second)])
    return Comparison((one, other), one.score - other.score, mean_interval(one.scores - other.scores, -1.0))


def pool(
    agents: Sequence[Spec], against: Spec = "heuristic", *, partner: Spec | None = None, **table: Any
) -> Pooled:
    """One score for a method, from an agent for each training seed. It takes the keywords of `evaluate`."""
    agents = as_list(agents, "the agents to pool", MAX_POOLED)
    if len(agents) < 2:
        raise BriscolaError("a pool needs at least two agents, one for each training seed")
    refuse_repeats(agents, "the pool")
    results = Arena(**table).play([Pairing(agent, against, partner) for agent in agents])
    scores = np.array([result.scores for result in results])
    return Pooled(tuple(results), float(scores.mean()), pooled_interval(scores))
