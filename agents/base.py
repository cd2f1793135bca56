"""The package's own agents, which say how they may be asked, and users' objects as agents."""

import inspect
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from briscola_env.encoding.arrays import Ints
from briscola_env.engine.asking import Agent, as_rows, has_own, is_agent, on_turn
from briscola_env.formats.errors import WrongTypeError
from briscola_env.formats.inputs import shown
from briscola_env.game.variants import GAMES
from briscola_env.game.view import View

__all__ = ["Agent", "ArrayAgent", "as_agent", "takes_many", "traits"]


class ArrayAgent(Agent):
    """An agent that reads views as rows of an array, which spares making `View`s."""

    pinned: str | None = None
    """For a built-in agent, the spec that will always mean it, such as "expert-v1:0"."""
    table_sizes: tuple[int, ...] = tuple(GAMES)
    """The numbers of players that it can sit with."""
    draws: bool = False
    """Whether it draws from a stream of its own, so that its moves depend on the order of the questions."""
    views_together: int | None = None
    """For one that is slow enough to be worth a worker, how many views it is best asked about at once."""
    batched: bool = True
    """Whether it keeps nothing between calls, so that it may be asked about many hands at once."""

    @abstractmethod
    def act_rows(self, views: Ints) -> Ints:
        """One action for each view. There is at least one, and all have one table size."""

    def try_rows(self, views: Ints) -> Ints:
        """As `act_rows`, with a negative number instead of an error where a user's policy answers badly."""
        return self.act_rows(views)

    def at_table(self, players: int) -> "ArrayAgent":
        """Who plays for it with so many players. The attributes above are that agent's to tell."""
        return self

    def act(self, view: View) -> int:
        return int(self.act_rows(as_rows([view]))[0])

    def act_many(self, views: Sequence[View]) -> Sequence[int]:
        sizes = np.array([view.num_players for view in on_turn(views)])
        actions = np.empty(len(views), np.int64)
        for players in np.unique(sizes):
            at_table = [view for view in views if view.num_players == players]
            actions[sizes == players] = self.act_rows(as_rows(at_table))
        return [int(action) for action in actions]


def traits(agent: object) -> ArrayAgent | type[ArrayAgent]:
    """Its `draws` and the like. A user's agent gets the defaults, whatever attributes it has."""
    return agent if isinstance(agent, ArrayAgent) else ArrayAgent


def takes_many(agent: Agent) -> bool:
    """Whether it has declared that it keeps nothing between calls."""
    return traits(agent).batched and has_own(agent, "act_many") and not has_own(agent, "new_hand")


class _ForeignAgent(Agent):
    """An object that acts like an `Agent` without being one. It gains no optional method by this."""

    def __init__(self, player: Any) -> None:
        self.player = player
        self.name = str(getattr(player, "name", type(player).__name__))
        if has_own(player, "new_hand"):
            vars(self)["new_hand"] = player.new_hand
        # One that a wrapper merely forwards would go round the wrapper's `act`.
        if has_own(player, "act_many") and inspect.getattr_static(player, "act_many", None):
            vars(self)["act_many"] = player.act_many

    def act(self, view: View) -> int:
        action: int = self.player.act(view)
        return action


def as_agent(candidate: Any, requirement: str) -> Agent:
    if not is_agent(candidate):
        raise WrongTypeError(f"{requirement}, not {shown(candidate)}")
    return candidate if isinstance(candidate, Agent) else _ForeignAgent(candidate)
