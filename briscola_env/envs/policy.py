"""A user's policy as an `Agent`."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from briscola_env.agents.base import Agent, ArrayAgent
from briscola_env.envs.encoder import NO_ACTION, Encoder, as_actions, automatic_exchanges, one_row
from briscola_env.envs.episode import as_choice
from briscola_env.game import rules
from briscola_env.game.batch import Ints
from briscola_env.game.errors import BriscolaError, IllegalActionError, WrongTypeError
from briscola_env.game.inputs import as_bool, as_int, shown
from briscola_env.game.options import Options
from briscola_env.game.view import view_of

Policy = Callable[[Any, Any], Any]


def policy_agent(
    policy: Policy,
    env_id: str = "Briscola-v0",
    *,
    batched: bool = False,
    relabel_suits: bool = True,
    best_of: int | None = None,
    name: str = "policy",
) -> Agent:
    """An agent that plays `policy(observation, mask)`, for the arena or as an opponent.

    Args:
        policy: Takes an observation as the environment gives it and an int8 mask, and returns an action.
        env_id: The environment that it was trained on: "Briscola-v0" or "BriscolaSlots-v0".
        batched: It takes a batch, as the vector environment gives it, and returns an action a row.
        relabel_suits: As in training. The PettingZoo environment's default is "Briscola-v0" with False.
        best_of: As in training. An agent is told of one hand only, so it sees a match that stands at 0-0.
        name: What results and errors call it.
    """
    if not callable(policy):
        raise WrongTypeError(f"policy must be a function of an observation and a mask, not {shown(policy)}")
    slots = as_choice(env_id, "env_id", ("Briscola-v0", "BriscolaSlots-v0")) == "BriscolaSlots-v0"
    encoder = Encoder(slots, as_bool(relabel_suits, "relabel_suits"))
    return _PolicyAgent(policy, encoder, as_bool(batched, "batched"), Options(best_of=best_of).best_of, name)


class _PolicyAgent(ArrayAgent):
    def __init__(
        self, policy: Policy, encoder: Encoder, batched: bool, best_of: int | None, name: str
    ) -> None:
        self.name = name
        self._policy, self._encoder, self._batched, self._best_of = policy, encoder, batched, best_of

    def act_rows(self, views: Ints) -> Ints:
        states = np.zeros((len(views), rules.STATE_SIZE), np.int64)
        states[:, : rules.VIEW_SIZE] = views
        states[:, rules.WINS_NEEDED] = ((self._best_of or 0) + 1) // 2
        rows = np.arange(len(views))
        real = automatic_exchanges(states, rows) if self._encoder.slots else np.full(len(rows), NO_ACTION)
        rows = rows[real == NO_ACTION]
        if len(rows):
            actions = self._ask(states, rows)
            real[rows] = self._encoder.real_actions(states, rows, actions)
            if NO_ACTION in real:
                bad = int(real[rows].argmin())
                raise IllegalActionError(self._blame(states[rows[bad]].tolist(), int(actions[bad])))
        return real

    def _ask(self, states: Ints, rows: Ints) -> Ints:
        seats = states[:, rules.TURN].copy()
        observations = self._encoder.observe(states, rows, seats)
        masks = self._encoder.masks(states, rows, seats)
        if self._batched:
            answers = self._policy(observations, masks)
        else:
            answers = [self._policy(one_row(observations, row), mask) for row, mask in enumerate(masks)]
        try:
            return as_actions(
                answers if self._batched else [as_int(a, "an action") for a in answers], len(rows)
            )
        except BriscolaError as error:
            raise type(error)(f"agent {self.name!r}: {error}") from None

    def _blame(self, state: list[int], action: int) -> str:
        view = json.dumps(view_of(state, state[rules.TURN]).to_dict())
        return f"agent {self.name!r}: {self._encoder.why_illegal(state, action)}. Its view was {view}"
