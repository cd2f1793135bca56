"""Observations and actions as RL libraries see them."""

from typing import Any

import numpy as np
from gymnasium import spaces

from briscola_env.encoding import suits, v1
from briscola_env.encoding.suits import SuitOrder
from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.formats.inputs import shown
from briscola_env.game import read, rules
from briscola_env.game.bits import members
from briscola_env.game.cards import ACTION_TEXTS, NUM_ACTIONS

Observation = dict[str, np.ndarray[Any, Any]]


def unit_box(size: int) -> spaces.Box:
    return spaces.Box(0, 1, (size,), np.float32)


def masked_space(players: int) -> spaces.Dict:
    vector = unit_box(v1.observation_words(players) * WORD_BITS)
    return spaces.Dict(observation=vector, action_mask=spaces.Box(0, 1, (NUM_ACTIONS,), np.int8))


def illegal_action_message(state: list[int], action: int, order: SuitOrder) -> str:
    """It speaks in the numbers that the learner sees, and names the real card that each stands for."""
    legal = members(suits.relabel(rules.legal_actions(state), order))
    choices = ", ".join(f"{number} ({ACTION_TEXTS[suits.real_action(number, order)]})" for number in legal)
    return (
        f"action {shown(action)} is illegal for seat {read.turn(state)}, which may play {choices}: "
        "choose where the action mask is 1"
    )
