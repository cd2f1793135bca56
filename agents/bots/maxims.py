"""The name by which `train.league` imports `rules_of_thumb`."""

from briscola_env.agents.bots.rules_of_thumb import TEMPERAMENTS
from briscola_env.agents.bots.rules_of_thumb import RuleOfThumbAgent as MaximsAgent

__all__ = ["TEMPERAMENTS", "MaximsAgent"]
