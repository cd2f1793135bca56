"""Agents by name."""

import inspect
import os
import re
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias, cast

from briscola_env.agents.base import Agent, ArrayAgent, as_agent, traits
from briscola_env.agents.built_in import as_built_in
from briscola_env.agents.importing import import_named
from briscola_env.agents.networks.checkpoint import (
    Checkpoint,
    CustomCheckpoint,
    load_checkpoint,
    read_checkpoint,
    wrong_table,
)
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.specs import BOTS, BUILT_IN, LEVELS, Recipe, parse_class, parse_spec
from briscola_env.agents.versions import Named, level_path, with_options
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_seed

if TYPE_CHECKING:
    from briscola_env.agents.networks.custom import ActorClass

__all__ = ["BOTS", "BUILT_IN", "LEVELS", "Spec", "checkpoint_of", "level_path", "load", "name_of"]

Spec: TypeAlias = str | os.PathLike[str] | Recipe | Agent

# Control characters, marks that turn a line's direction, and a file name's undecodable bytes.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def load(
    spec: Spec, seed: int | None = None, *, actor: "ActorClass | None" = None, renamed_from: str | None = None
) -> Agent:
    """The agent that `spec` names. An agent is returned as it is.

    A spec is "random", "greedy", "heuristic", "easy", "standard" or "expert", perhaps with a version,
    as in "expert-v1"; a checkpoint's path; or "package.module:factory". A network takes options after
    a colon, as in "expert:0", "PATH:effort=64" or "expert:strength=0.25". `actor` is the class of a
    checkpoint that was trained with one. If that class had another name then, give it as `renamed_from`.
    """
    seed, recipe = as_seed(seed), as_recipe(spec)
    if (actor, renamed_from) != (None, None) and (recipe is None or recipe.kind != "checkpoint"):
        raise BriscolaError(f"only a checkpoint's path takes an actor, not {name_of(spec)}")
    if recipe is None:
        return as_agent(spec, "an agent must be a name, a path, or an object with act(view)")
    if recipe.kind == "factory":
        return _from_factory(recipe.source, seed)
    if recipe.kind == "checkpoint":
        return _from_checkpoint(recipe, actor, renamed_from, seed)
    return Named(recipe, seed)


def name_of(spec: Spec) -> str:
    """What results and errors call an agent. It is safe to print."""
    if isinstance(spec, Recipe):
        name = spec.text
    elif isinstance(spec, str | os.PathLike):
        name = os.fspath(spec).strip()
    else:
        name = str(getattr(spec, "name", type(spec).__name__))
    return _NOT_TEXT.sub(lambda found: ascii(found[0])[1:-1], name)


def version_of(agent: Agent) -> str | None:
    return agent.pinned if isinstance(agent, ArrayAgent) else None


def table_sizes(agent: Agent) -> tuple[int, ...]:
    return traits(agent).table_sizes


def check_table_size(agent: Agent, players: int) -> Agent:
    """Refuse the wrong table now, not in mid-hand. Return the agent that plays there for this one."""
    if players not in (sizes := table_sizes(agent)):
        raise wrong_table(name_of(agent), sizes[0], players)
    return agent.at_table(players) if isinstance(agent, ArrayAgent) else agent


def checkpoint_of(spec: Spec, players: int | None = None) -> Checkpoint:
    """The network of a level, by default for two players, or of a checkpoint's path."""
    return as_built_in(load(spec), name_of(spec)).checkpoint(players)


def as_recipe(spec: Spec) -> Recipe | None:
    if isinstance(spec, str):
        return parse_spec(spec)
    if isinstance(spec, os.PathLike):
        return Recipe(os.fspath(spec), "checkpoint", os.fspath(spec))
    return spec if isinstance(spec, Recipe) else None


def read_now(spec: Spec) -> Spec:
    """A spec that means the same however often it is loaded, though a live run may replace its file."""
    recipe = as_recipe(spec)
    if recipe is None or recipe.kind != "checkpoint":
        return spec
    return replace(recipe, contents=_contents(recipe, recipe.actor))


def _contents(recipe: Recipe, actor: "ActorClass | None") -> Checkpoint | CustomCheckpoint:
    return recipe.contents or (load_checkpoint if actor is None else read_checkpoint)(recipe.path)


def _from_checkpoint(
    recipe: Recipe, actor: "ActorClass | None", renamed_from: str | None, seed: int | None
) -> Agent:
    name = name_of(recipe)
    if (actor is not None and recipe.actor) or (renamed_from is not None and recipe.renamed_from):
        raise BriscolaError(f"the actor is given twice: in {name}, and as a keyword")
    actor = recipe.actor if actor is None else actor
    renamed_from = recipe.renamed_from if renamed_from is None else parse_class(renamed_from)
    if renamed_from and actor is None:
        raise BriscolaError("renamed_from is an actor's old name: give the actor too")
    if isinstance(checkpoint := _contents(recipe, actor), Checkpoint):
        if actor is not None:
            raise BriscolaError(f"{recipe.path} holds the built-in network, so it takes no actor")
        return with_options(NetworkAgent(name, checkpoint), [checkpoint], recipe, seed)
    from briscola_env.agents.networks.custom import custom_agent  # which loads PyTorch

    agent = custom_agent(name, checkpoint, cast("ActorClass", actor), renamed_from)
    return with_options(agent, [checkpoint], recipe, seed)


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
