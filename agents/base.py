"""What an agent is, and how views are put to one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from briscola_env.encoding.arrays import Ints
from briscola_env.engine import asking
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import shown
from briscola_env.game import read, rules
from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.view import View, row_of, view_of


class Agent(ABC):
    """A player. It is given a seat's view and nothing else."""

    @abstractmethod
    def act(self, view: View) -> int:
        """The action for a seat that is on turn."""

    def act_many(self, views: Sequence[View]) -> Sequence[int]:
        """One action for each view. Override this where a batch is faster."""
        return [self.act(view) for view in views]

    def new_hand(self) -> "Agent | None":
        """Override this to keep a memory: return a fresh player, for one seat of one hand.

        With None, the agent itself is asked, about many hands at once.
        """
        return None


class ArrayAgent(Agent):
    """An agent with no memory that reads views as rows of an array, which spares making `View`s."""

    pinned: str | None = None
    """For a built-in agent, the spec that will always mean it, such as "expert-v1:0"."""
    table_sizes: tuple[int, ...] = (2, 4)
    """The numbers of players that it can sit with."""
    draws: bool = False
    """Whether it draws from a stream of its own, so that its moves depend on the order of the questions."""
    views_together: int | None = None
    """For one that is slow enough to be worth a worker, how many views it is best asked about at once."""

    @abstractmethod
    def act_rows(self, views: Ints) -> Ints:
        """One action for each view. There is at least one, and all have one table size."""

    def act(self, view: View) -> int:
        return int(self.act_rows(as_rows([view]))[0])

    def act_many(self, views: Sequence[View]) -> Sequence[int]:
        rows = as_rows(views)
        actions = np.empty(len(rows), np.int64)
        for players in (2, 4):
            at_table = read.table_sizes(rows) == players
            if at_table.any():
                actions[at_table] = self.act_rows(rows[at_table])
        return [int(action) for action in actions]


def as_rows(views: Sequence[View]) -> Ints:
    """Views as an array. Each must be of the seat on turn."""
    rows = np.empty((len(views), rules.VIEW_SIZE), np.int64)
    for row, view in zip(rows, views, strict=True):
        if not isinstance(view, View):
            raise WrongTypeError(f"an agent takes a View (see View.from_dict), not {shown(view)}")
        if view.turn != view.seat:
            reason = "the hand is over" if view.turn is None else f"seat {view.turn} is"
            raise BriscolaError(f"seat {view.seat} is not on turn: {reason}")
        row[:] = row_of(view)
    return rows


class ForeignAgent(Agent):
    """An object that acts like an `Agent` without being one."""

    def __init__(self, player: Any) -> None:
        self.player = player
        self.name = str(getattr(player, "name", type(player).__name__))

    def act(self, view: View) -> int:
        action: int = self.player.act(view)
        return action

    def act_many(self, views: Sequence[View]) -> Sequence[int]:
        actions: Sequence[int] = getattr(self.player, "act_many", super().act_many)(views)
        return actions

    def new_hand(self) -> Agent | None:
        method = getattr(self.player, "new_hand", None)
        player: Agent | None = method() if callable(method) else None
        return player


def as_agent(candidate: Any, requirement: str) -> Agent:
    if isinstance(candidate, Agent):
        return candidate
    if isinstance(candidate, type) or not callable(getattr(candidate, "act", None)):
        raise WrongTypeError(f"{requirement}, not {shown(candidate)}")
    return ForeignAgent(candidate)


def unwrapped(agent: Agent) -> Any:
    """The object that its author wrote."""
    return agent.player if isinstance(agent, ForeignAgent) else agent


def defines(agent: Agent, method: str) -> bool:
    """Whether the agent has its own version of an optional method of `Agent`."""
    found = getattr(unwrapped(agent), method, None)
    return callable(found) and getattr(found, "__func__", None) is not getattr(Agent, method)


class _Thread(NamedTuple):
    """A seat's player, and the moves of its hand up to the last that it made."""

    player: Agent | None
    moves: tuple[int, ...]


class Seats:
    """An agent's seats in numbered games, each with the player that `new_hand` gave for it.

    The views tell when a hand begins or a thread is broken, as by Undo, so the owner need not.
    An illegal answer raises an error that names the agent and shows the view.
    """

    def __init__(self, agent: Agent, name: str) -> None:
        self.agent, self.name = agent, name
        self._remembers = defines(agent, "new_hand")
        self._threads: dict[tuple[int, int], _Thread] = {}

    def act(self, view: View) -> int:
        """The action in game 0, for an owner that has no other."""
        return int(self.choose(np.zeros(1, np.int64), as_rows([view]))[0])

    def choose(self, games: Ints, views: Ints) -> Ints:
        """The action for each view's row, given the number of its game."""
        if not self._remembers:
            return asking.choose(self.agent, self.name, views)
        seats = list(zip(games.tolist(), read.turns(views).tolist(), strict=True))
        seen = [view_of(row, read.turn(row)) for row in views.tolist()]
        players = [self._player(seat, view) for seat, view in zip(seats, seen, strict=True)]
        itself = np.array([player is None for player in players], np.bool_)
        actions = np.empty(len(views), np.int64)
        actions[itself] = asking.choose(self.agent, self.name, views[itself])
        for index, player in enumerate(players):
            if player is not None:
                actions[index] = asking.choose(player, self.name, views[index : index + 1])[0]
            self._threads[seats[index]] = _Thread(player, (*seen[index].moves, int(actions[index])))
        return actions

    def _player(self, seat: tuple[int, int], view: View) -> Any:
        thread = self._threads.pop(seat, None)  # it is put back once the player has answered
        if thread is not None and _continues(view, thread.moves):
            return thread.player
        return asking.new_player(self.agent, self.name)


def _continues(view: View, moves: tuple[int, ...]) -> bool:
    """Whether this view is of the hand that began with `moves`, of which the seat made the last."""
    before_its_first_move = view.stock_size == NUM_CARDS - 3 * view.num_players and bool(view.trick)
    return view.moves[: len(moves)] == moves and not before_its_first_move


def choose(agent: Agent, name: str, views: Ints) -> Ints:
    """The checked actions for rows of views that follow no thread: each gets a fresh player."""
    return asking.choose_afresh(agent, name, views)


def ask(agent: Agent, name: str, view: View) -> int:
    """As `choose`, for one view."""
    return int(choose(agent, name, as_rows([view]))[0])
