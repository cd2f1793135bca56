"""What an agent is, and the one place that puts views to it and checks its answers. It needs no Numba."""

import json
import weakref
from abc import ABC, abstractmethod
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np

from briscola_env.encoding.arrays import Ints
from briscola_env.formats.errors import BriscolaError, IllegalActionError, WrongTypeError
from briscola_env.formats.inputs import as_int, shown
from briscola_env.game import read
from briscola_env.game.actions import has
from briscola_env.game.cards import parse_action
from briscola_env.game.possible import why_illegal
from briscola_env.game.rules import NO_ACTION
from briscola_env.game.variants import game_of
from briscola_env.game.view import View, row_of, view_of


class Agent(ABC):
    """A player. It is given a seat's view and nothing else."""

    @abstractmethod
    def act(self, view: View) -> int:
        """The action for a seat that is on turn: its number, or any text that `parse_action` reads."""

    def act_many(self, views: Sequence[View]) -> Sequence[int]:
        """One action for each view. Override it, and not `new_hand`, only if nothing is remembered."""
        return [self.act(view) for view in views]

    def new_hand(self) -> "Agent | None":
        """Called for each seat of each hand. Return that seat's player, or None to play it oneself."""
        return None


def is_agent(candidate: object) -> bool:
    return not isinstance(candidate, type) and callable(getattr(candidate, "act", None))


def has_own(agent: object, method: str) -> bool:
    """Whether it has a version of an optional method other than `Agent`'s."""
    found = getattr(agent, method, None)
    return callable(found) and getattr(found, "__func__", None) is not getattr(Agent, method)


def as_rows(views: Sequence[View]) -> Ints:
    """Views of one game as an array."""
    return np.array([row_of(view) for view in on_turn(views)], np.int64)


def on_turn(views: Sequence[View]) -> Sequence[View]:
    """Each must be of the seat on turn."""
    for view in views:
        if not isinstance(view, View):
            raise WrongTypeError(f"an agent takes a View (see View.from_dict), not {shown(view)}")
        if view.turn != view.seat:
            reason = "the hand is over" if view.turn is None else f"seat {view.turn} is"
            raise BriscolaError(f"seat {view.seat} is not on turn: {reason}")
    return views


def choose(agent: Any, name: str, views: Ints, *, singly: bool = False, lenient: bool = False) -> Ints:
    """An agent's real actions for rows of movers' views. An error names the agent and shows the view.

    `singly` asks `act` even if there is an `act_many`. `lenient` makes a bad answer a negative number.
    """
    if len(views) == 0:
        return np.empty(0, np.int64)
    if hasattr(type(agent), "act_rows"):  # ours, which read the rows themselves
        actions: Ints = agent.try_rows(views) if lenient else agent.act_rows(views)
        return actions
    rows = views.tolist()
    asked = [view_of(row, read.turn(row)) for row in rows]
    together = not singly and hasattr(agent, "act_many")
    answers = agent.act_many(asked) if together else [agent.act(view) for view in asked]
    if lenient and is_no_batch(answers):
        return np.full(len(rows), NO_ACTION)
    if not hasattr(answers, "__len__") or len(answers) != len(rows):
        raise BriscolaError(f"agent {name!r} answered {len(rows)} views with {shown(answers)}")
    check, each = (_tried, one_by_one(answers)) if lenient else (_checked, answers)
    return np.array([check(answer, row, name) for answer, row in zip(each, rows, strict=True)])


def is_no_batch(answers: object) -> bool:
    """Whether many questions got one answer, such as None or some words."""
    return isinstance(answers, str) or not isinstance(answers, Sized) or getattr(answers, "ndim", 1) == 0


def one_by_one(answers: Any) -> list[Any]:
    """An array that has room for a NaN is all floats, which is no fault of its other answers."""
    if not hasattr(answers, "tolist"):
        return list(answers)
    return [int(each) if isinstance(each, float) and each.is_integer() else each for each in answers.tolist()]


def new_player(agent: Any, name: str) -> Any:
    """The agent's player for one seat of one hand, or None if the agent itself is to be asked."""
    player = agent.new_hand() if hasattr(agent, "new_hand") else None
    if player is not None and not is_agent(player):
        raise WrongTypeError(
            f"agent {name!r}: new_hand() must return an object with act(view), or None, not {shown(player)}"
        )
    return player


def choose_afresh(agent: Any, name: str, views: Ints) -> Ints:
    """As `choose`, for views that follow from no earlier question: each goes to a new player."""
    if not has_own(agent, "new_hand"):
        return choose(agent, name, views)
    actions = np.empty(len(views), np.int64)
    for index in range(len(views)):
        player = new_player(agent, name)
        actions[index] = _ask_player(agent, player, name, views[index])
    return actions


def _ask_player(agent: Any, player: Any, name: str, view: Ints) -> int:
    return int(choose(agent if player is None else player, name, view[None], singly=True)[0])


def ask(agent: Agent, name: str, view: View) -> int:
    """As `choose_afresh`, for one view."""
    return int(choose_afresh(agent, name, as_rows([view]))[0])


def users_agents_actions(agent: object, views: Ints) -> Ints:
    """For `action_of` and `actions_of`."""
    if not is_agent(agent):
        raise WrongTypeError(
            f"an agent must have act(view), as what briscola_env.agents.load returns does, not {shown(agent)}"
        )
    return choose_afresh(agent, str(getattr(agent, "name", type(agent).__name__)), views)


@dataclass
class _Thread:
    """A seat's player, and its hand's dealer and moves up to the last that it made."""

    player: Agent | None
    memory: object
    """The user's object that answers: the player, or else the agent."""
    game: tuple["Seats", int]
    dealer: int
    moves: tuple[int, ...] = ()


# By the id of a memory. It is shared, since the rows of Gymnasium's own vector environments know nothing
# of each other.
_NEWEST_THREADS: weakref.WeakValueDictionary[int, _Thread] = weakref.WeakValueDictionary()


class Seats:
    """An agent's seats in numbered games, each with the player that `new_hand` gave for it.

    The views tell when a hand begins or a thread is broken, as by Undo, so the owner need not.
    An illegal answer raises an error that names the agent and shows the view.
    """

    def __init__(self, agent: Agent, name: str) -> None:
        self.agent, self.name = agent, name
        self._remembers = has_own(agent, "new_hand")
        self._threads: dict[tuple[int, int], _Thread] = {}

    def act(self, view: View) -> int:
        """The action in game 0, for an owner that has no other."""
        (row,) = as_rows([view])
        if not self._remembers:
            return int(choose(self.agent, self.name, row[None])[0])
        return self._go_on(self._thread(0, view), view, row)

    def choose(self, games: Ints, views: Ints) -> Ints:
        """The action for each view's row, given the number of its game.

        A player that has since been given for another game is refused, as it would mix its memories.
        """
        if not self._remembers:
            return choose(self.agent, self.name, views)
        seen = [view_of(row, read.turn(row)) for row in views.tolist()]
        threads = list(map(self._thread, games.tolist(), seen))
        if any(_NEWEST_THREADS.get(id(thread.memory), thread).game != thread.game for thread in threads):
            raise BriscolaError(
                f"agent {self.name!r} plays many hands at once here, and would mix its memories of them: "
                "its new_hand() must return a fresh player each time. If it remembers nothing, remove that"
            )
        return np.array(list(map(self._go_on, threads, seen, views)), np.int64)

    def _thread(self, game: int, view: View) -> _Thread:
        thread = self._threads.pop((game, view.seat), None)  # it is put back once the player has answered
        if thread and (view.dealer, view.moves[: len(thread.moves)]) == (thread.dealer, thread.moves):
            return thread
        player = new_player(self.agent, self.name)
        memory = getattr(self.agent.new_hand, "__self__", self.agent.new_hand) if player is None else player
        thread = _NEWEST_THREADS[id(memory)] = _Thread(player, memory, (self, game), view.dealer)
        return thread

    def _go_on(self, thread: _Thread, view: View, row: Ints) -> int:
        action = _ask_player(self.agent, thread.player, self.name, row)
        thread.moves = (*view.moves, action)
        self._threads[thread.game[1], view.seat] = thread
        return action


def blame(name: str, fault: object, row: list[int]) -> str:
    return f"agent {name!r}: {fault}. Its view was {json.dumps(view_of(row, read.turn(row)).to_dict())}"


def _checked(answer: object, row: list[int], name: str) -> int:
    try:
        action = answer if type(answer) is int else _as_action(answer)
    except WrongTypeError as error:
        raise WrongTypeError(blame(name, error, row)) from None
    except BriscolaError as error:
        raise IllegalActionError(blame(name, error, row)) from None
    if not has(game_of(row).legal_actions(row), action):
        raise IllegalActionError(blame(name, why_illegal(row, action), row))
    return action


def _tried(answer: object, row: list[int], name: str) -> int:
    try:
        return _checked(answer, row, name)
    except BriscolaError:
        return NO_ACTION


def _as_action(answer: object) -> int:
    return parse_action(answer) if isinstance(answer, str) else as_int(answer, "an action")
