"""What an agent is, and how a batch of views is put to one."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from briscola_env.engine.batch import Ints, first_illegal
from briscola_env.formats.errors import BriscolaError, IllegalActionError, WrongTypeError
from briscola_env.formats.inputs import as_int, shown
from briscola_env.game import read, rules
from briscola_env.game.match import why_illegal
from briscola_env.game.view import View, row_of, view_of


class Agent(ABC):
    """A player. It is given a seat's view and nothing else."""

    @abstractmethod
    def act(self, view: View) -> int:
        """The action for a seat that is on turn."""

    def act_many(self, views: Sequence[View]) -> Sequence[int]:
        """One action for each view. Override this where a batch is faster."""
        return [self.act(view) for view in views]


class ArrayAgent(Agent):
    """An agent that reads views as rows of an array, which spares the batch engine making `View`s."""

    @abstractmethod
    def act_rows(self, views: Ints) -> Ints:
        """One action for each row of `Batch.views`. There is at least one, and all have one table size."""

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


def choose(agent: Agent, name: str, views: Ints) -> Ints:
    """Any agent's actions for rows of `Batch.views`. An error names the agent and shows the view."""
    if len(views) == 0:
        return np.empty(0, np.int64)
    if isinstance(agent, ArrayAgent):
        return agent.act_rows(views)
    asked = [view_of(row, read.turn(row)) for row in views.tolist()]
    answers = agent.act_many(asked)
    if not hasattr(answers, "__len__") or len(answers) != len(asked):
        raise BriscolaError(f"agent {name!r} answered {len(asked)} views with {shown(answers)}")

    def blame(index: int, fault: object) -> str:
        return f"agent {name!r}: {fault}. Its view was {json.dumps(asked[index].to_dict())}"

    actions = np.empty(len(asked), np.int64)
    for index, answer in enumerate(answers):
        try:
            actions[index] = as_int(answer, "an action")
        except OverflowError:
            raise IllegalActionError(blame(index, why_illegal(views[index].tolist(), answer))) from None
        except WrongTypeError as error:
            raise WrongTypeError(blame(index, error)) from None
    bad = first_illegal(views, np.arange(len(views)), actions)
    if bad >= 0:
        raise IllegalActionError(blame(bad, why_illegal(views[bad].tolist(), int(actions[bad]))))
    return actions
