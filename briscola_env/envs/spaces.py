"""Observations and actions as RL libraries see them."""

from typing import Any

import numpy as np
from gymnasium import spaces

from briscola_env.game import encoding, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS
from briscola_env.game.encoding import WORD_BITS, SuitOrder
from briscola_env.game.inputs import shown

Observation = dict[str, np.ndarray[Any, Any]]


def unit_box(size: int) -> spaces.Box:
    return spaces.Box(0, 1, (size,), np.float32)


def masked_space(players: int) -> spaces.Dict:
    vector = unit_box(encoding.observation_words(players) * WORD_BITS)
    return spaces.Dict(observation=vector, action_mask=spaces.Box(0, 1, (NUM_ACTIONS,), np.int8))


def illegal_action_message(state: list[int], action: int, order: SuitOrder) -> str:
    """It speaks in the numbers that the learner sees, and names the real card that each stands for."""
    legal = members(encoding.relabel(rules.legal_actions(state), order))
    choices = ", ".join(f"{number} ({ACTION_TEXTS[encoding.real_action(number, order)]})" for number in legal)
    return (
        f"action {shown(action)} is illegal for seat {state[rules.TURN]}, which may play {choices}: "
        "choose where the action mask is 1"
    )
