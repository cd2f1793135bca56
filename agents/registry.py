"""Agents by name."""

import functools
import importlib
import inspect
import os
import re
import sys
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import Any, TypeAlias

from briscola_env.agents.base import Agent
from briscola_env.agents.bots.heuristics import GreedyAgent, HeuristicAgent, RandomAgent
from briscola_env.agents.networks.checkpoint import Checkpoint, load_checkpoint
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.search.expert import DEFAULT_EFFORT, MAX_EFFORT, Expert
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_seed, shown, suggestion
from briscola_env.game.view import View

BOTS = ("random", "greedy", "heuristic")
LEVELS = ("easy", "standard", "expert")
BUILT_IN = (*BOTS, *LEVELS)

Spec: TypeAlias = str | os.PathLike[str] | Agent

_FACTORY = re.compile(r"([^\W\d]\w*(?:\.[^\W\d]\w*)*):([^\W\d]\w*)")


def load(spec: Spec, seed: int | None = None) -> Agent:
    """The agent that `spec` names.

    A spec is "random", "greedy", "heuristic", "easy", "standard", "expert", "expert:N" for a search
    effort of N, a checkpoint's path, or "package.module:factory". An agent is returned as it is.
    """
    seed = as_seed(seed)
    if not isinstance(spec, str | os.PathLike):
        return _as_agent(spec, "an agent must be a name, a path, or an object with act(view)")
    if not isinstance(spec, str):
        return NetworkAgent(os.fspath(spec), load_checkpoint(Path(spec)))
    text = spec.strip()
    name, has_effort, effort = (part.strip() for part in text.lower().partition(":"))
    if name != "expert" and (found := _FACTORY.fullmatch(text)):
        return _from_factory(found[1], found[2], seed)
    if name in BUILT_IN:
        if has_effort and name != "expert":
            raise BriscolaError(f"only expert takes a search effort, not {name}")
        return _built_in(name, _parse_effort(effort) if has_effort else DEFAULT_EFFORT, seed)
    if re.search(r"[/\\.]", text) or os.path.isfile(text):  # noqa: PTH113 (it never raises)
        return NetworkAgent(text, load_checkpoint(Path(os.path.expanduser(text))))  # noqa: PTH111 (likewise)
    raise BriscolaError(f"unknown agent {shown(text)}; {suggestion(name, BUILT_IN)}")


def name_of(spec: Spec) -> str:
    """What results and errors call an agent."""
    if isinstance(spec, str | os.PathLike):
        return os.fspath(spec).strip()
    return str(getattr(spec, "name", type(spec).__name__))


def checkpoint_of(spec: Spec, players: int | None = None) -> Checkpoint:
    """The network of a level, by default for two players, or of a checkpoint's path."""
    agent = load(spec)
    if not isinstance(agent, NetworkAgent):
        raise BriscolaError(
            f"{name_of(spec)} has no network: name {', '.join(LEVELS)} or a checkpoint's path"
        )
    return agent.checkpoint(players)


def level_path(level: str, players: int) -> Path:
    return Path(str(resources.files("briscola_env.checkpoints") / f"{level}-{players}p.safetensors"))


@functools.cache
def _level_checkpoints(level: str) -> tuple[Checkpoint, ...]:
    return tuple(load_checkpoint(level_path(level, players)) for players in (2, 4))


def _built_in(name: str, effort: int, seed: int | None) -> Agent:
    if name == "random":
        return RandomAgent(seed)
    if name in BOTS:
        return GreedyAgent() if name == "greedy" else HeuristicAgent()
    if name == "expert" and effort:
        return Expert(name, *_level_checkpoints(name), effort=effort, seed=seed)
    return NetworkAgent(name, *_level_checkpoints(name))


def _parse_effort(text: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,9}", text) and int(text) <= MAX_EFFORT):
        raise BriscolaError(
            f"expert's effort must be a whole number from 0 to {MAX_EFFORT}, not {shown(text)}"
        )
    return int(text)


def _from_factory(module_name: str, attribute: str, seed: int | None) -> Agent:
    spec = f"{module_name}:{attribute}"
    # An installed command does not look in the working folder, where people keep their own agent.
    folder = str(Path.cwd())
    sys.path.append(folder)
    try:
        module = importlib.import_module(module_name)
    except (ImportError, SyntaxError) as error:
        raise BriscolaError(f"cannot load the agent {spec}: {error}") from None
    finally:
        del sys.path[len(sys.path) - 1 - sys.path[::-1].index(folder)]
    factory = getattr(module, attribute, None)
    if not callable(factory):
        raise BriscolaError(
            f"cannot load the agent {spec}: {module_name} has no function or class {attribute}"
        )
    try:
        signature = inspect.signature(factory)
        arguments = {"seed": seed} if "seed" in signature.parameters else {}
        signature.bind(**arguments)
    except (TypeError, ValueError) as error:
        raise BriscolaError(
            f"{spec} must be callable with no argument, or with seed alone: {error}"
        ) from None
    return _as_agent(factory(**arguments), f"{spec} must return an object with act(view)")


def _as_agent(candidate: Any, requirement: str) -> Agent:
    if isinstance(candidate, Agent):
        return candidate
    if isinstance(candidate, type) or not callable(getattr(candidate, "act", None)):
        raise WrongTypeError(f"{requirement}, not {shown(candidate)}")
    return _ForeignAgent(candidate)


class _ForeignAgent(Agent):
    """An object that acts like an `Agent` without being one."""

    def __init__(self, player: Any) -> None:
        self._player = player
        self.name = name_of(player)

    def act(self, view: View) -> int:
        action: int = self._player.act(view)
        return action

    def act_many(self, views: Sequence[View]) -> Sequence[int]:
        actions: Sequence[int] = getattr(self._player, "act_many", super().act_many)(views)
        return actions
