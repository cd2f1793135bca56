"""Many duels: the round robin with its ratings, cross-play, and the fixed suites."""

import hashlib
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from briscola_env.agents.arena.duel import Arena, Pairing
from briscola_env.agents.arena.entrants import refuse_repeats
from briscola_env.agents.arena.intervals import Interval
from briscola_env.agents.arena.ratings import Duelled
from briscola_env.agents.arena.results import Result
from briscola_env.agents.arena.variants import SCORINGS, SuitePlan
from briscola_env.agents.pools import PoolSpec
from briscola_env.agents.registry import Spec, level_path
from briscola_env.agents.specs import LEVELS, Recipe, parse_spec
from briscola_env.agents.versions import BUILDERS
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_list, shown
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC, as_variant, table_sizes

MAX_FIELD = 1000


@dataclass(frozen=True)
class RoundRobin:
    results: list[Result]
    ratings: dict[str, float]
    """Best first, with a mean of zero: Elo, or in Chiamata game points a hand."""
    rating_intervals: dict[str, Interval]

    def to_dict(self) -> dict[str, Any]:
        return {
            "ratings": self.ratings,
            "rating_intervals": {name: list(interval) for name, interval in self.rating_intervals.items()},
            "results": [result.to_dict() for result in self.results],
        }


@dataclass(frozen=True)
class CrossPlay:
    results: list[Result]

    def to_dict(self) -> dict[str, Any]:
        table: dict[str, dict[str | None, float]] = {}
        for result in self.results:
            table.setdefault(result.agent, {})[result.partner] = result.score
        return {"cross_play": table, "results": [result.to_dict() for result in self.results]}


@dataclass(frozen=True)
class Suite:
    version: int
    results: list[Result]
    checkpoints: dict[str, str]
    """The SHA-256 of each level's file."""

    def to_dict(self) -> dict[str, Any]:
        results = [result.to_dict() for result in self.results]
        return {"suite_version": self.version, "checkpoints": self.checkpoints, "results": results}


def round_robin(agents: Sequence[Spec], **table: Any) -> RoundRobin:
    """Every pair on the same deals: in Chiamata, both ways round. It takes the keywords of `evaluate`."""
    agents, arena = _field(agents, "the round robin", fewest=2), Arena(**table)
    return rated(
        arena.play([Pairing(*pair) for pair in SCORINGS[arena.options.variant].rating.pairs(agents)])
    )


def rated(results: list[Result]) -> RoundRobin:
    names = list(dict.fromkeys(name for result in results for name in (result.agent, result.opponent)))
    duels = [
        Duelled(names.index(each.agent), names.index(each.opponent), each.score, each.hands, each.scores)
        for each in results
    ]
    fitted = dict(zip(names, results[0].scoring.rating.fit(len(names), duels), strict=True))
    order = sorted(names, key=lambda name: -fitted[name][0])
    return RoundRobin(
        results, {name: fitted[name][0] for name in order}, {name: fitted[name][1] for name in order}
    )


def cross_play(
    agents: Sequence[Spec],
    against: PoolSpec = "heuristic",
    *,
    partners: Sequence[Spec] | None = None,
    num_players: int | None = None,
    variant: str = CLASSIC,
    **table: Any,
) -> CrossPlay:
    """Every agent beside each of `partners`, which are by default the agents, against the same opponents.

    It takes the keywords of `evaluate`.
    """
    agents = _field(agents, "the cross-play table")
    partners = agents if partners is None else _field(partners, "the list of partners")
    pairings = [Pairing(agent, against, [partner]) for agent, partner in itertools.product(agents, partners)]
    players = max(table_sizes(as_variant(variant))) if num_players is None else num_players
    return CrossPlay(Arena(num_players=players, variant=variant, **table).play(pairings))


def suite_plan(version: int | None, variant: str = CLASSIC) -> tuple[int, SuitePlan]:
    """By default the newest."""
    plans = SCORINGS[variant].suites
    version = max(plans) if version is None else version
    if version not in plans:
        raise BriscolaError(
            f"there is no suite version {shown(version)}: this package's newest is {max(plans)}"
        )
    return version, plans[version]


def suite(
    agent: Spec,
    version: int | None = None,
    *,
    num_players: int | None = None,
    variant: str = CLASSIC,
    **table: Any,
) -> Suite:
    """Set deals against every bot and level, each in a pinned version."""
    options = Options(num_players, variant=variant)
    version, plan = suite_plan(version, options.variant)
    opponents = [_pinned(spec, pin, options.variant) for spec, pin in plan.opponents.items()]
    arena = Arena(hands=plan.hands, seed=plan.seed, **options.keywords(), **table)
    results = arena.play([Pairing(agent, opponent) for opponent in opponents])
    return Suite(version, results, checkpoint_hashes(plan, options.num_players))


def checkpoint_hashes(plan: SuitePlan, players: int) -> dict[str, str]:
    names = {parse_spec(spec).source: version for spec, version in plan.opponents.items()}
    paths = [level_path(name, players, version) for name, version in names.items() if name in LEVELS]
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}


def _pinned(spec: str, version: int, variant: str) -> Recipe:
    """Under its bare name. While that means this version, it is the same agent as a bare name's."""
    recipe = parse_spec(spec)
    return replace(recipe, version=version) if (variant, recipe.source, version + 1) in BUILDERS else recipe


def _field(specs: Sequence[Spec], place: str, fewest: int = 1) -> list[Spec]:
    specs = as_list(specs, place, MAX_FIELD)
    if len(specs) < fewest:
        raise BriscolaError(f"{place} has {len(specs)} agents, but needs at least {fewest}")
    refuse_repeats(specs, place)
    return specs
