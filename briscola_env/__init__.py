"""Briscola for machine learning. Importing it registers the environments."""

import pettingzoo

from briscola_env.envs.aec import BriscolaAECEnv
from briscola_env.game.cards import action_text, parse_action
from briscola_env.game.encoding import ENCODING_VERSION, observation_layout
from briscola_env.game.errors import BriscolaError, IllegalActionError
from briscola_env.game.record import replay
from briscola_env.game.view import View

__all__ = [
    "ENCODING_VERSION",
    "BriscolaError",
    "IllegalActionError",
    "View",
    "action_text",
    "env",
    "observation_layout",
    "parse_action",
    "replay",
]

env = BriscolaAECEnv

pettingzoo.register("aec", "briscola-v0", "briscola_env:env")
