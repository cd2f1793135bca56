"""Briscola for machine learning. Importing it registers the environments."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import gymnasium
import pettingzoo

from briscola_env.encoding.chiamata_v1 import ENCODING_VERSION as CHIAMATA_ENCODING_VERSION
from briscola_env.encoding.v1 import ENCODING_VERSION
from briscola_env.encoding.variants import observation_layout
from briscola_env.engine.batch import GameBatch
from briscola_env.envs.aec import BriscolaAECEnv
from briscola_env.envs.variants import KINDS
from briscola_env.formats.errors import BriscolaError, IllegalActionError
from briscola_env.game.answers.reading import read_answer
from briscola_env.game.cards import action_text, parse_action
from briscola_env.game.english.variants import rules_text
from briscola_env.game.game import Game
from briscola_env.game.replay import replay
from briscola_env.game.view import View

if TYPE_CHECKING:
    from briscola_env.agents.text import text_agent
    from briscola_env.envs.policy import policy_agent
else:
    # Imported on first use, because they bring in every agent.
    _MODULES = {"policy_agent": "briscola_env.envs.policy", "text_agent": "briscola_env.agents.text"}

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)


__all__ = [
    "CHIAMATA_ENCODING_VERSION",
    "ENCODING_VERSION",
    "BriscolaError",
    "Game",
    "GameBatch",
    "IllegalActionError",
    "View",
    "action_text",
    "env",
    "observation_layout",
    "parse_action",
    "policy_agent",
    "read_answer",
    "replay",
    "rules_text",
    "text_agent",
]

env = BriscolaAECEnv

# A clone made without symbolic links, as on Windows, has text files in place of the links to agents/,
# train/ and checkpoints/.
if Path(__path__[0], "agents").is_file():
    __path__.append(str(Path(__path__[0]).parent))

pettingzoo.register("aec", "briscola-v0", "briscola_env:env")
for _id, _kind in KINDS.items():
    _name = "BriscolaSlots" if _kind.slots else "Briscola"
    gymnasium.register(
        _id,
        kwargs=dict(_kind.options),
        entry_point=f"briscola_env.envs.single:{_name}Env",
        vector_entry_point=f"briscola_env.envs.vector:{_name}VectorEnv",
        # The environments make these checks themselves, and wrappers would hide `action_masks`.
        order_enforce=False,
        disable_env_checker=True,
    )
