"""A user's policy as an `Agent`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from briscola_env.agents.base import Agent, ArrayAgent
from briscola_env.engine.batch import Ints
from briscola_env.envs.encoder import NO_ACTION, Encoder, Masks, as_actions, automatic_exchanges, one_row
from briscola_env.envs.episode import as_choice
from briscola_env.formats.errors import BriscolaError, IllegalActionError, WrongTypeError
from briscola_env.formats.inputs import as_bool, as_int, shown
from briscola_env.game import read, rules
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
    batched, relabel_suits = as_bool(batched, "batched"), as_bool(relabel_suits, "relabel_suits")
    return _PolicyAgent(policy, slots, batched, relabel_suits, Options(best_of=best_of).best_of or 0, name)


@dataclass(eq=False)  # hashed by identity, so that it can be a key of a weighted pool
class _PolicyAgent(ArrayAgent):
    policy: Policy
    slots: bool
    batched: bool
    relabel_suits: bool
    best_of: int
    name: str

    def act_rows(self, views: Ints) -> Ints:
        real = automatic_exchanges(views) if self.slots else np.full(len(views), NO_ACTION)
        asked = real == NO_ACTION
        if asked.any():
            real[asked] = self._choose(views[asked])
        return real

    def _choose(self, views: Ints) -> Ints:
        encoder = Encoder(int(read.players(views[0])), self.slots, self.relabel_suits)
        states = np.zeros((len(views), rules.STATE_SIZE), np.int64)
        states[:, : rules.VIEW_SIZE] = views
        states[:, rules.WINS_NEEDED] = (self.best_of + 1) // 2
        sights = encoder.movers_sights(states)
        actions = self._ask(encoder.observations(sights), encoder.masks(sights))
        real = encoder.real_actions(sights, np.arange(len(views)), actions)
        if NO_ACTION in real:
            bad, action = views[real.argmin()].tolist(), int(actions[real.argmin()])
            view = json.dumps(view_of(bad, read.turn(bad)).to_dict())
            reason = encoder.why_illegal(bad, action)
            raise IllegalActionError(f"agent {self.name!r}: {reason}. Its view was {view}")
        return real

    def _ask(self, observations: Any, masks: Masks) -> Ints:
        if self.batched:
            answers = self.policy(observations, masks)
        else:
            answers = [self.policy(one_row(observations, row), mask) for row, mask in enumerate(masks)]
        try:
            actions = answers if self.batched else [as_int(answer, "an action") for answer in answers]
            return as_actions(actions, len(masks))
        except BriscolaError as error:
            raise type(error)(f"agent {self.name!r}: {error}") from None
