"""Agents by name."""

import functools
import inspect
import os
from importlib import resources
from pathlib import Path
from typing import TypeAlias

from briscola_env.agents.base import Agent, ArrayAgent, as_agent
from briscola_env.agents.bots.heuristics import GreedyAgent, HeuristicAgent, RandomAgent
from briscola_env.agents.importing import import_named
from briscola_env.agents.networks.checkpoint import Checkpoint, load_checkpoint
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.networks.tempered import TemperedAgent
from briscola_env.agents.search.expert import DEFAULT_EFFORT, Expert
from briscola_env.agents.specs import BOTS, BUILT_IN, LEVELS, Recipe, parse_spec
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_seed

__all__ = ["BOTS", "BUILT_IN", "LEVELS", "Spec", "checkpoint_of", "level_path", "load", "name_of"]

Spec: TypeAlias = str | os.PathLike[str] | Recipe | Agent

TABLE_SIZES = (2, 4)


def load(spec: Spec, seed: int | None = None, *, actor: type | str | None = None) -> Agent:
    """The agent that `spec` names. An agent is returned as it is.

    A spec is "random", "greedy", "heuristic", "easy", "standard" or "expert", perhaps with a version,
    as in "expert-v1"; a checkpoint's path; or "package.module:factory". A network takes options after
    a colon, as in "expert:0", "PATH:effort=64" or "standard:temperature=2". `actor` is the class of a
    checkpoint that was trained with one.
    """
    seed, recipe = as_seed(seed), _as_recipe(spec)
    if actor is not None and (recipe is None or recipe.kind != "checkpoint"):
        raise BriscolaError(f"only a checkpoint's path takes an actor, not {name_of(spec)}")
    if recipe is None:
        return as_agent(spec, "an agent must be a name, a path, or an object with act(view)")
    if recipe.kind == "factory":
        return _from_factory(recipe.source, seed)
    if recipe.kind == "checkpoint":
        return _from_checkpoint(recipe, actor, seed)
    agent = _built_in(recipe, seed)
    agent.pinned = recipe.pinned
    return agent


def name_of(spec: Spec) -> str:
    """What results and errors call an agent."""
    if isinstance(spec, Recipe):
        return spec.text
    if isinstance(spec, str | os.PathLike):
        return os.fspath(spec).strip()
    return str(getattr(spec, "name", type(spec).__name__))


def version_of(agent: Agent) -> str | None:
    return agent.pinned if isinstance(agent, ArrayAgent) else None


def table_sizes(agent: Agent) -> tuple[int, ...]:
    return agent.table_sizes if isinstance(agent, ArrayAgent) else TABLE_SIZES


def check_table_size(agent: Agent, players: int) -> None:
    """Refuse the wrong table size now, not in mid-hand."""
    if players not in (sizes := table_sizes(agent)):
        raise BriscolaError(f"{name_of(agent)} was trained for {sizes[0]} players, not {players}")


def checkpoint_of(spec: Spec, players: int | None = None) -> Checkpoint:
    """The network of a level, by default for two players, or of a checkpoint's path."""
    agent = load(spec)
    if isinstance(agent, TemperedAgent):
        raise BriscolaError(
            f"this takes a network's weights alone: leave the temperature out of {name_of(spec)}"
        )
    if _has_own_actor(agent):
        raise BriscolaError(f"{name_of(spec)} has an actor of its own class, which only PyTorch runs")
    if not isinstance(agent, NetworkAgent):
        raise BriscolaError(
            f"{name_of(spec)} has no network: name {', '.join(LEVELS)} or a checkpoint's path"
        )
    return agent.checkpoint(players)


def level_path(level: str, players: int) -> Path:
    return Path(str(resources.files("briscola_env.checkpoints") / f"{level}-{players}p.safetensors"))


def _has_own_actor(agent: object) -> bool:
    """Whether it is a `CustomAgent`, which cannot be imported without PyTorch."""
    return isinstance(agent, ArrayAgent) and hasattr(agent, "_actor")


def _as_recipe(spec: Spec) -> Recipe | None:
    if isinstance(spec, str):
        return parse_spec(spec)
    if isinstance(spec, os.PathLike):
        return Recipe(os.fspath(spec), "checkpoint", os.fspath(spec))
    return spec if isinstance(spec, Recipe) else None


@functools.cache
def _level_checkpoints(level: str) -> list[Checkpoint]:
    return [load_checkpoint(level_path(level, players)) for players in TABLE_SIZES]


def _built_in(recipe: Recipe, seed: int | None) -> ArrayAgent:
    if recipe.source == "random":
        return RandomAgent(seed)
    if recipe.source in BOTS:
        return GreedyAgent() if recipe.source == "greedy" else HeuristicAgent()
    searches = recipe.source == "expert" and recipe.temperature is None
    effort = DEFAULT_EFFORT if searches and recipe.effort is None else recipe.effort
    return _network(recipe, _level_checkpoints(recipe.source), effort or 0, seed)


def _from_checkpoint(recipe: Recipe, actor: type | str | None, seed: int | None) -> Agent:
    if actor is not None and recipe.actor is not None:
        raise BriscolaError(f"the actor is given twice: in {recipe.text}, and as a keyword")
    path = Path(os.path.expanduser(recipe.source))  # noqa: PTH111 (it never raises)
    if (actor := recipe.actor if actor is None else actor) is None:
        return _network(recipe, [load_checkpoint(path)], recipe.effort or 0, seed)
    if recipe.effort:
        raise BriscolaError("only the built-in network can be searched, so an effort cannot go with an actor")
    from briscola_env.agents.networks.custom import load_custom  # which loads PyTorch

    network = load_custom(recipe.text, path, actor)
    return TemperedAgent(network, recipe.temperature, seed) if recipe.temperature else network


def _network(recipe: Recipe, checkpoints: list[Checkpoint], effort: int, seed: int | None) -> ArrayAgent:
    name = recipe.source if recipe.kind == "built-in" else recipe.text
    if effort:
        return Expert(name, *checkpoints, effort=effort, seed=seed)
    network = NetworkAgent(name, *checkpoints)
    return TemperedAgent(network, recipe.temperature, seed) if recipe.temperature else network


def _from_factory(spec: str, seed: int | None) -> Agent:
    factory = import_named(spec, "agent")
    try:
        signature = inspect.signature(factory)
        arguments = {"seed": seed} if "seed" in signature.parameters else {}
        signature.bind(**arguments)
    except (TypeError, ValueError) as error:
        raise BriscolaError(
            f"{spec} must be callable with no argument, or with seed alone: {error}"
        ) from None
    return as_agent(factory(**arguments), f"{spec} must return an object with act(view)")
