"""Observations and actions as RL libraries see them."""

from typing import Any

import numpy as np
from gymnasium import spaces

from briscola_env.game import encoding, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS
from briscola_env.game.encoding import WORD_BITS, SuitOrder
from briscola_env.game.errors import IllegalActionError
from briscola_env.game.inputs import as_int, shown

Observation = dict[str, np.ndarray[Any, Any]]


def unit_box(size: int) -> spaces.Box:
    return spaces.Box(0, 1, (size,), np.float32)


def masked_space(players: int) -> spaces.Dict:
    vector = unit_box(encoding.observation_words(players) * WORD_BITS)
    return spaces.Dict(observation=vector, action_mask=spaces.Box(0, 1, (NUM_ACTIONS,), np.int8))


def legal_real_action(state: list[int], action: object, order: SuitOrder) -> int:
    """The real action that a relabelled one stands for. An error speaks in the relabelled numbers."""
    number = as_int(action, "an action")
    legal = encoding.relabel(rules.legal_actions(state), order)
    if not (0 <= number < NUM_ACTIONS and legal >> number & 1):
        choices = ", ".join(f"{n} ({ACTION_TEXTS[encoding.real_action(n, order)]})" for n in members(legal))
        raise IllegalActionError(
            f"action {shown(number)} is illegal for seat {state[rules.TURN]}, which may play {choices}: "
            "choose where the action mask is 1"
        )
    return encoding.real_action(number, order)
