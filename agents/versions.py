"""Every version of every built-in agent.

A released version plays the same for ever. A changed bot, checkpoint or search is a new row of
`BUILDERS`, and the bare name moves on to it.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import TypeAlias

from briscola_env.agents.bots.heuristics import GreedyAgent, HeuristicAgent, RandomAgent
from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.networks.checkpoint import Checkpoint, load_checkpoint
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.networks.tempered import TemperedAgent
from briscola_env.agents.search.expert import Expert
from briscola_env.agents.search.settings import SEARCH_V1, SearchSettings
from briscola_env.agents.specs import Recipe
from briscola_env.formats.errors import BriscolaError

CLASSIC = "classic"
TABLE_SIZES = (2, 4)

Builder: TypeAlias = Callable[[Recipe, int | None], BuiltInAgent]
"""It takes the spec's options, and a seed."""

_load_once = functools.cache(load_checkpoint)


@dataclass(frozen=True)
class Level:
    """The builder of a trained level."""

    stem: str
    """How the names of its checkpoints' files begin."""
    effort: int = 0
    search: SearchSettings = SEARCH_V1

    def path(self, players: int) -> Path:
        return Path(str(resources.files("briscola_env.checkpoints") / f"{self.stem}-{players}p.safetensors"))

    def __call__(self, recipe: Recipe, seed: int | None) -> BuiltInAgent:
        checkpoints = [_load_once(self.path(players)) for players in TABLE_SIZES]
        return network_agent(recipe.source, checkpoints, recipe, seed, self.effort, self.search)


BUILDERS: dict[tuple[str, str, int], Builder] = {
    (CLASSIC, "random", 1): lambda _, seed: RandomAgent(seed),
    (CLASSIC, "greedy", 1): lambda *_: GreedyAgent(),
    (CLASSIC, "heuristic", 1): lambda *_: HeuristicAgent(),
    (CLASSIC, "easy", 1): Level("easy"),
    (CLASSIC, "standard", 1): Level("standard"),
    (CLASSIC, "expert", 1): Level("expert", effort=64, search=SEARCH_V1),
}
"""By variant, name and version."""


def build(variant: str, recipe: Recipe, seed: int | None) -> BuiltInAgent:
    """A built-in agent for one variant, in which a bare name means the newest version."""
    name = recipe.source
    newest = max(key[2] for key in BUILDERS if key[:2] == (variant, name))
    version = newest if recipe.version is None else recipe.version
    if (variant, name, version) not in BUILDERS:
        raise BriscolaError(f"{name} has no version {version}: this package's newest is {name}-v{newest}")
    agent = BUILDERS[variant, name, version](recipe, seed)
    _, colon, options = recipe.text.partition(":")
    agent.pinned = f"{name}-v{version}{colon}{''.join(options.lower().split())}"
    return agent


def network_agent(
    name: str,
    checkpoints: Sequence[Checkpoint],
    recipe: Recipe,
    seed: int | None,
    default_effort: int = 0,
    search: SearchSettings = SEARCH_V1,
) -> BuiltInAgent:
    """These networks, with the spec's effort or temperature."""
    effort = default_effort if recipe.effort is None else recipe.effort
    if effort and recipe.temperature is None:
        return Expert(name, *checkpoints, effort=effort, seed=seed, settings=search)
    network = NetworkAgent(name, *checkpoints)
    return TemperedAgent(network, recipe.temperature, seed) if recipe.temperature else network
