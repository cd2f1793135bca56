"""Observations and actions as RL libraries see them."""

from typing import Any

import numpy as np
from gymnasium import spaces

from briscola_env.encoding.v1 import WORD_BITS
from briscola_env.encoding.variants import ENCODINGS
from briscola_env.game.variants import GAMES

Observation = dict[str, np.ndarray[Any, Any]]


def unit_box(size: int) -> spaces.Box:
    return spaces.Box(0, 1, (size,), np.float32)


def masked_space(players: int) -> spaces.Dict:
    vector = unit_box(ENCODINGS[players].observation_words(players) * WORD_BITS)
    return spaces.Dict(
        observation=vector, action_mask=spaces.Box(0, 1, (GAMES[players].NUM_ACTIONS,), np.int8)
    )
