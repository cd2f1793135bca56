"""Observations and actions as RL libraries see them."""

from typing import Any

import numpy as np
from gymnasium import spaces

from briscola_env.encoding.variants import observation_size
from briscola_env.game.options import Options
from briscola_env.game.variants import GAMES

Observation = dict[str, np.ndarray[Any, Any]]


def unit_box(size: int) -> spaces.Box:
    return spaces.Box(0, 1, (size,), np.float32)


def masked_space(table: Options) -> spaces.Dict:
    mask = spaces.Box(0, 1, (GAMES[table.num_players].NUM_ACTIONS,), np.int8)
    return spaces.Dict(observation=unit_box(observation_size(table)), action_mask=mask)
