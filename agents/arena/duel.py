"""One agent against another, on deals played from both sides."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from briscola_env.agents.base import Agent, choose
from briscola_env.agents.registry import Spec, load, name_of
from briscola_env.engine.batch import Batch, Ints
from briscola_env.engine.shuffle import Streams, new_streams
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_int
from briscola_env.game.options import Options

MAX_HANDS = 10_000_000
_PAIRS_AT_ONCE = 500


@dataclass(frozen=True)
class Result:
    """How `agent` did. With `best_of`, the counts and the lead are of matches instead of hands."""

    agent: str
    opponent: str
    partner: str | None
    num_players: int
    trump_exchange: bool
    best_of: int | None
    seed: int
    hands: int
    wins: int
    draws: int
    losses: int
    score: float
    """From 0 to 1; a draw counts as half a win."""
    interval: tuple[float, float]
    """The score's 95% interval, over the pairs of deals."""
    mean_lead: float
    """Card points taken less the opponent's."""

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "interval": list(self.interval)}

    def __str__(self) -> str:
        team = f"{self.agent} with {self.partner}" if self.partner else self.agent
        unit, units = ("match", "matches") if self.best_of else ("hand", "hands")
        low, high = self.interval
        return (
            f"{team} against {self.opponent}: {self.score:.1%} (95% interval {low:.1%} to {high:.1%})\n"
            f"{self.wins:,} wins, {self.draws:,} draws, {self.losses:,} losses in {self.hands:,} {units}; "
            f"{self.mean_lead:+.1f} points a {unit}"
        )


def evaluate(
    agent: Spec,
    against: Spec = "heuristic",
    *,
    hands: int = 2000,
    num_players: int = 2,
    trump_exchange: bool = False,
    best_of: int | None = None,
    partner: Spec | None = None,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
) -> Result:
    """Play `hands` hands, or matches with `best_of`: each deal twice, with the sides swapped.

    With four players an agent is its own partner, unless `partner` is given. `progress` is called
    now and then with the number of hands finished since its last call.
    """
    options = Options(num_players, trump_exchange, best_of)
    hands, seed = checked_hands(hands), as_int(seed, "seed", 0)
    if partner is not None and options.num_players == 2:
        raise BriscolaError("a partner needs a table of four players")
    specs = [agent, against] if partner is None else [agent, against, partner]
    seeds = np.random.SeedSequence([seed, 1]).generate_state(len(specs))
    players = [(load(spec, int(own)), name_of(spec)) for spec, own in zip(specs, seeds, strict=True)]

    streams = new_streams(seed, hands // 2)
    outcomes, leads = np.empty((2, len(streams), 2), np.int64)
    for start in range(0, len(streams), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        outcomes[part], leads[part] = _play_pairs(options, players, streams[part])
        if progress:
            progress(outcomes[part].size)

    pair_scores = (outcomes.mean(axis=1) + 1) / 2
    return Result(
        agent=name_of(agent),
        opponent=name_of(against),
        partner=None if partner is None else name_of(partner),
        **asdict(options),
        seed=seed,
        hands=hands,
        wins=int((outcomes > 0).sum()),
        draws=int((outcomes == 0).sum()),
        losses=int((outcomes < 0).sum()),
        score=float(pair_scores.mean()),
        interval=_interval(pair_scores),
        mean_lead=float(leads.mean()),
    )


def checked_hands(hands: int) -> int:
    hands = as_int(hands, "hands", 2, MAX_HANDS)
    if hands % 2:
        raise BriscolaError(f"hands must be even, since each deal is played twice, not {hands}")
    return hands


def _play_pairs(options: Options, players: list[tuple[Agent, str]], streams: Streams) -> tuple[Ints, Ints]:
    """The first player's outcomes and leads, a row for each deal: from seat 0, then from seat 1."""
    batch = Batch(options, np.repeat(streams, 2))
    rows = np.arange(2 * len(streams))
    by_offset = np.array([0, 1, 2 if len(players) == 3 else 0, 1])
    leads = np.zeros(len(rows), np.int64)
    while len(rows):
        movers = by_offset[(batch.turns(rows) - rows % 2) % options.num_players]
        for index, (agent, name) in enumerate(players):
            waiting = rows[movers == index]
            leads[waiting] += batch.step(waiting, choose(agent, name, batch.views(waiting)))
        rows = batch.in_play(rows)
    signs = np.array([1, -1])
    return batch.outcomes().reshape(-1, 2) * signs, leads.reshape(-1, 2) * signs


def _interval(pair_scores: np.ndarray) -> tuple[float, float]:
    """The normal interval, over pairs because the two hands of a pair share their luck."""
    pairs, mean = len(pair_scores), float(pair_scores.mean())
    if pairs < 2:
        return 0.0, 1.0
    # Pairs that all came out alike show no spread; by the rule of three, up to 3 in n may still differ.
    if np.ptp(pair_scores) == 0:
        unlike = min(1.0, 3 / pairs)
        return mean * (1 - unlike), mean + (1 - mean) * unlike
    half_width = 1.96 * float(pair_scores.std(ddof=1)) / pairs**0.5
    return max(0.0, mean - half_width), min(1.0, mean + half_width)
