"""Every version of every built-in agent.

A released version plays the same for ever. A changed bot, checkpoint or search is a new row of
`BUILDERS`, and the bare name moves on to it.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib import resources
from pathlib import Path
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.bots import chiamata
from briscola_env.agents.bots.heuristics import GreedyAgent, HeuristicAgent, RandomAgent
from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.networks.checkpoint import Checkpoint, CustomCheckpoint, load_checkpoint
from briscola_env.agents.networks.dial import Dial
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.networks.tempered import TemperedAgent
from briscola_env.agents.search.analysis import Analysis
from briscola_env.agents.search.chiamata import settings as chiamata_search
from briscola_env.agents.search.classic import settings as classic_search
from briscola_env.agents.search.evaluator import Evaluator, NetworkEvaluator, PolicyEvaluator
from briscola_env.agents.search.expert import Expert
from briscola_env.agents.search.model import Settings
from briscola_env.agents.specs import LEVELS, Recipe
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.formats.errors import BriscolaError
from briscola_env.game import read
from briscola_env.game.variants import CHIAMATA, CLASSIC, VARIANTS, table_sizes, variant_for
from briscola_env.game.view import View, as_view

Builder: TypeAlias = Callable[[Recipe, int | None], BuiltInAgent]
"""It takes the spec's options, and a seed."""

_CHECKPOINTS_SEARCH = {CLASSIC: classic_search.SEARCH_V1, CHIAMATA: chiamata_search.SEARCH_V2}
_load_once = functools.cache(load_checkpoint)


@dataclass(frozen=True)
class Level:
    """The builder of a trained level."""

    stem: str
    """How the names of its checkpoints' files begin."""
    effort: int = 0
    search: Settings | None = None
    """By default the one that a checkpoint's path gets."""
    variant: str = CLASSIC
    playout_stem: str | None = None
    """Of a small network that stands in for its own inside the search."""

    def path(self, players: int) -> Path:
        return _shipped(self.stem, players)

    def __call__(self, recipe: Recipe, seed: int | None) -> BuiltInAgent:
        checkpoints = [_load_once(self.path(players)) for players in table_sizes(self.variant)]
        policy = NetworkAgent(recipe.source, *checkpoints)
        if self.playout_stem and recipe.effort != 0:
            checkpoints = [
                replace(each, actor=_load_once(_shipped(self.playout_stem, each.num_players)).actor)
                for each in checkpoints
            ]
        return with_options(policy, checkpoints, recipe, seed, self.effort, self.search)


def _shipped(stem: str, players: int) -> Path:
    return Path(str(resources.files("briscola_env.checkpoints") / f"{stem}-{players}p.safetensors"))


BUILDERS: dict[tuple[str, str, int], Builder] = {
    (CLASSIC, "random", 1): lambda _, seed: RandomAgent(seed),
    (CLASSIC, "greedy", 1): lambda *_: GreedyAgent(),
    (CLASSIC, "heuristic", 1): lambda *_: HeuristicAgent(),
    (CLASSIC, "easy", 1): Level("easy"),
    (CLASSIC, "standard", 1): Level("standard"),
    (CLASSIC, "expert", 1): Level("expert", effort=64),
    (CLASSIC, "easy", 2): Level("easy-v2"),
    (CLASSIC, "standard", 2): Level("standard-v2"),
    (CLASSIC, "expert", 2): Level("expert-v2", 64, classic_search.SEARCH_V2, playout_stem="playout-v2"),
    (CHIAMATA, "random", 1): lambda _, seed: chiamata.RandomAgent(seed),
    (CHIAMATA, "greedy", 1): lambda *_: chiamata.GreedyAgent(),
    (CHIAMATA, "heuristic", 1): lambda *_: chiamata.HeuristicAgent(),
    (CHIAMATA, "easy", 1): Level("easy", variant=CHIAMATA),
    (CHIAMATA, "standard", 1): Level("standard", variant=CHIAMATA),
    (CHIAMATA, "expert", 1): Level("expert", 64, chiamata_search.SEARCH_V1, CHIAMATA),
    (CHIAMATA, "easy", 2): Level("easy-v2", variant=CHIAMATA),
    (CHIAMATA, "standard", 2): Level("standard-v2", variant=CHIAMATA),
    (CHIAMATA, "expert", 2): Level("expert-v2", 64, chiamata_search.SEARCH_V2, CHIAMATA),
}
"""By variant, name and version."""


def level_path(level: str, players: int, version: int = 1) -> Path:
    return cast(Level, BUILDERS[variant_for(players), level, version]).path(players)


def newest_version(variant: str, name: str) -> int:
    return max(key[2] for key in BUILDERS if key[:2] == (variant, name))


def build(variant: str, recipe: Recipe, seed: int | None) -> BuiltInAgent:
    """A built-in agent for one variant, in which a bare name means the newest version."""
    name = recipe.source
    newest = newest_version(variant, name)
    version = newest if recipe.version is None else recipe.version
    if (variant, name, version) not in BUILDERS:
        game = f" in the variant {variant}" if _variants_with(recipe) else ""
        raise BriscolaError(
            f"{name} has no version {version}{game}: this package's newest is {name}-v{newest}"
        )
    if recipe.strength is None:
        agent = BUILDERS[variant, name, version](recipe, seed)
    else:
        networks = [BUILDERS[variant, level, version](replace(recipe, effort=0), seed) for level in LEVELS]
        agent = Dial(name, networks, recipe.strength, seed)
    _, colon, options = recipe.text.partition(":")
    agent.pinned = f"{name}-v{version}{colon}{''.join(options.lower().split())}"
    return agent


def _variants_with(recipe: Recipe) -> list[str]:
    """Those in which its version exists."""
    return [variant for variant in VARIANTS if (variant, recipe.source, recipe.version) in BUILDERS]


class Named(BuiltInAgent):
    """A built-in name, which has an agent for each game. What names no table, the first of them answers."""

    def __init__(self, recipe: Recipe, seed: int | None) -> None:
        variant = next(iter(_variants_with(recipe)), CLASSIC)
        self._first = first = build(variant, recipe, seed)
        self._recipe, self._seed, self._agents = recipe, seed, {variant: first}
        self.name = getattr(first, "name", type(first).__name__)
        self.pinned, self.draws = first.pinned, first.draws
        self.can_analyse, self.views_together = first.can_analyse, first.views_together

    def at_table(self, players: int) -> BuiltInAgent:
        if (variant := variant_for(players)) not in self._agents:
            self._agents[variant] = build(variant, self._recipe, self._seed)
        return self._agents[variant]

    def act_rows(self, views: Ints) -> Ints:
        return self.at_table(read.players(views[0])).act_rows(views)

    def chances(self, views: Ints) -> NDArray[np.float64]:
        return self.at_table(read.players(views[0])).chances(views)

    def checkpoint(self, players: int | None = None) -> Checkpoint:
        return (self._first if players is None else self.at_table(players)).checkpoint(players)

    def logits(self, views: Ints) -> Floats:
        return self.at_table(read.players(views[0])).logits(views)

    def analyse(self, view: View) -> Analysis:
        return self.at_table(as_view(view, "view").num_players).analyse(view)

    def outlook(self, views: Sequence[View], worlds: int) -> Floats:
        return self.at_table(views[0].num_players).outlook(views, worlds)


def with_options(
    policy: BuiltInAgent,
    checkpoints: Sequence[Checkpoint | CustomCheckpoint],
    recipe: Recipe,
    seed: int | None,
    default_effort: int = 0,
    search: Settings | None = None,
) -> BuiltInAgent:
    """The policy with the spec's effort or temperature. A search plays out with the checkpoints."""
    effort = default_effort if recipe.effort is None else recipe.effort
    if not effort or recipe.temperature is not None:
        return TemperedAgent(policy, recipe.temperature, seed) if recipe.temperature else policy
    search = search or _CHECKPOINTS_SEARCH[variant_for(checkpoints[0].num_players)]
    models = {each.num_players: search.model(_evaluator(policy, each)) for each in checkpoints}
    return Expert(policy.name, policy, models, effort=effort, seed=seed)


def _evaluator(policy: BuiltInAgent, checkpoint: Checkpoint | CustomCheckpoint) -> Evaluator:
    if isinstance(checkpoint, Checkpoint):
        return NetworkEvaluator(checkpoint, with_critic(checkpoint))
    return PolicyEvaluator(policy, with_critic(checkpoint))


def with_critic(checkpoint: Checkpoint | CustomCheckpoint) -> Checkpoint | CustomCheckpoint:
    """Whose critic serves its search: its own, or else expert-v1's, which will never change."""
    if checkpoint.critic:
        return checkpoint
    return _load_once(level_path("expert", checkpoint.num_players))
