"""Putting views to any agent, and checking its answers. It needs no Numba."""

import json
from typing import Any

import numpy as np

from briscola_env.encoding.arrays import Ints
from briscola_env.formats.errors import BriscolaError, IllegalActionError, WrongTypeError
from briscola_env.formats.inputs import as_int, shown
from briscola_env.game import rules
from briscola_env.game.cards import NUM_ACTIONS
from briscola_env.game.game import why_illegal
from briscola_env.game.view import view_of


def choose(agent: Any, name: str, views: Ints) -> Ints:
    """An agent's real actions for rows of movers' views. An error names the agent and shows the view."""
    if len(views) == 0:
        return np.empty(0, np.int64)
    if hasattr(type(agent), "act_rows"):  # ours, which read the rows themselves
        actions: Ints = agent.act_rows(views)
        return actions
    rows = views.tolist()
    asked = [view_of(row, row[rules.TURN]) for row in rows]
    answers = agent.act_many(asked) if hasattr(agent, "act_many") else [agent.act(view) for view in asked]
    if not hasattr(answers, "__len__") or len(answers) != len(rows):
        raise BriscolaError(f"agent {name!r} answered {len(rows)} views with {shown(answers)}")
    return np.array([_checked(answer, row, name) for answer, row in zip(answers, rows, strict=True)])


def new_player(agent: Any, name: str) -> Any:
    """The agent's player for one seat of one hand, or None if the agent itself is to be asked."""
    player = agent.new_hand() if hasattr(agent, "new_hand") else None
    if player is not None and not _is_agent(player):
        raise WrongTypeError(
            f"agent {name!r}: new_hand() must return an object with act(view), or None, not {shown(player)}"
        )
    return player


def choose_afresh(agent: Any, name: str, views: Ints) -> Ints:
    """As `choose`, for views that follow from no earlier question: each goes to a new player."""
    actions = np.empty(len(views), np.int64)
    for index in range(len(views)):
        player = new_player(agent, name)
        if player is None and index == 0:
            return choose(agent, name, views)
        actions[index] = choose(agent if player is None else player, name, views[index : index + 1])[0]
    return actions


def users_agents_actions(agent: object, views: Ints) -> Ints:
    """For `action_of` and `actions_of`."""
    if not _is_agent(agent):
        raise WrongTypeError(
            f"an agent must have act(view), as what briscola_env.agents.load returns does, not {shown(agent)}"
        )
    return choose_afresh(agent, str(getattr(agent, "name", type(agent).__name__)), views)


def blame(name: str, fault: object, row: list[int]) -> str:
    return f"agent {name!r}: {fault}. Its view was {json.dumps(view_of(row, row[rules.TURN]).to_dict())}"


def _is_agent(candidate: object) -> bool:
    return not isinstance(candidate, type) and callable(getattr(candidate, "act", None))


def _checked(answer: object, row: list[int], name: str) -> int:
    try:
        action = answer if type(answer) is int else as_int(answer, "an action")
    except WrongTypeError as error:
        raise WrongTypeError(blame(name, error, row)) from None
    if not (0 <= action < NUM_ACTIONS and rules.legal_actions(row) >> action & 1):
        raise IllegalActionError(blame(name, why_illegal(row, action), row))
    return action
