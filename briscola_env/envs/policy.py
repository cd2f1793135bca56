"""A user's policy as an `Agent`."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

import cloudpickle
import numpy as np

from briscola_env.agents.base import Agent, ArrayAgent
from briscola_env.agents.registry import check_table_size
from briscola_env.encoding.arrays import Ints, Masks
from briscola_env.encoding.suits import RelabelSuits, as_naming
from briscola_env.engine.asking import blame, is_no_batch, one_by_one
from briscola_env.engine.compiled import kernel
from briscola_env.engine.encode import ILLEGAL
from briscola_env.envs.encoder import Encoder, one_row
from briscola_env.envs.variants import kind_of
from briscola_env.formats.arrays import as_actions
from briscola_env.formats.errors import BriscolaError, IllegalActionError, WrongTypeError, located
from briscola_env.formats.inputs import as_bool, as_int, shown
from briscola_env.game import read, rules
from briscola_env.game.cards import ACTION_TEXTS
from briscola_env.game.options import Options
from briscola_env.game.rules import NO_ACTION
from briscola_env.game.variants import table_sizes

Policy = Callable[[Any, Any], Any]


def policy_agent(
    policy: Policy,
    env_id: str = "Briscola-v0",
    *,
    batched: bool = False,
    relabel_suits: RelabelSuits = True,
    best_of: int | None = None,
    partners_show: bool = False,
    name: str = "policy",
) -> Agent:
    """An agent that plays `policy(observation, mask)`, for the arena or as an opponent.

    Args:
        policy: Takes an observation as the environment gives it and an int8 mask, and returns an action.
        env_id: The environment that it was trained on: "Briscola-v0", "BriscolaSlots-v0" or "Chiamata-v0".
        batched: It takes a batch, as the vector environment gives it, and returns an action a row.
            It must then keep nothing between calls: the arena asks it about many hands at once.
        relabel_suits: As in training. The PettingZoo environment's default is False.
        best_of: As in training. An agent is told of one hand only, so it sees a match that stands at 0-0.
        partners_show: As in training. Without it, the policy plays as if no card were shown.
        name: What results and errors call it.
    """
    if not callable(policy):
        raise WrongTypeError(f"policy must be a function of an observation and a mask, not {shown(policy)}")
    kind, naming = kind_of(env_id), as_naming(relabel_suits)
    variant, *others = kind.variants
    largest = Options(max(table_sizes(variant)), False, best_of, variant, partners_show)
    sizes = [largest.num_players] if partners_show else table_sizes(variant)
    tables = [replace(largest, num_players=players) for players in sizes]
    if not (best_of or partners_show):
        tables += [Options(variant=other) for other in others]
    encoders = {table.num_players: Encoder(table, kind.slots, naming) for table in tables}
    return _PolicyAgent(policy, encoders, as_bool(batched, "batched"), name)


@dataclass(eq=False)  # hashed by identity, so that it can be a key of a weighted pool
class _PolicyAgent(ArrayAgent):
    policy: Policy
    encoders: dict[int, Encoder]
    """By the size of the table."""
    batched: bool = field()  # with no default, though its parent has one
    name: str

    def __post_init__(self) -> None:
        self.table_sizes = tuple(self.encoders)

    def act_rows(self, views: Ints, lenient: bool = False) -> Ints:
        check_table_size(self, players := int(read.players(views[0])))
        encoder = self.encoders[players]
        real = _plain_exchanges(views) if encoder.slots else np.full(len(views), NO_ACTION)
        asked = real == NO_ACTION
        if asked.any():
            real[asked] = self._choose(encoder, views[asked], lenient)
        return real

    def try_rows(self, views: Ints) -> Ints:
        return self.act_rows(views, lenient=True)

    def __getstate__(self) -> dict[str, Any]:
        # Vector environments send an opponent to their workers by pickle, which cannot take a lambda.
        return vars(self) | {"policy": cloudpickle.dumps(self.policy)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, policy=cloudpickle.loads(state["policy"]))

    def __copy__(self) -> Self:
        return replace(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return replace(self, policy=copy.deepcopy(self.policy, memo))

    def _choose(self, encoder: Encoder, views: Ints, lenient: bool) -> Ints:
        seen = encoder.movers(views)
        actions = self._ask(encoder.observations(seen), encoder.masks(seen), lenient)
        real = encoder.real_actions(seen, actions)
        if real[row := real.argmin()] == ILLEGAL and not lenient:
            view = views[row].tolist()
            raise IllegalActionError(blame(self.name, encoder.why_illegal(view, int(actions[row])), view))
        return real

    def _ask(self, observations: Any, masks: Masks, lenient: bool) -> Ints:
        if self.batched:
            answers = self.policy(observations, masks)
        else:
            answers = [self.policy(one_row(observations, row), mask) for row, mask in enumerate(masks)]
        with located(f"agent {self.name!r}"):
            if not self.batched:
                answers = [_as_action(answer, lenient) for answer in answers]
            elif lenient and is_no_batch(answers):
                answers = [NO_ACTION] * len(masks)
            elif lenient:
                answers = [_as_action(answer, lenient) for answer in one_by_one(answers)]
            return as_actions(answers, len(masks))


def _as_action(answer: object, lenient: bool) -> int:
    if not lenient:
        return as_int(answer, "an action")
    try:
        return as_int(answer, "an action", 0, len(ACTION_TEXTS))
    except BriscolaError:
        return NO_ACTION


@kernel
def _plain_exchanges(views: Ints) -> Ints:
    actions = np.empty(len(views), np.int64)
    for row in range(len(views)):
        actions[row] = rules.plain_exchange(views[row])
    return actions
