"""Players: the bots, the trained levels, and the arena that compares them."""

from briscola_env.agents.arena import Result, evaluate
from briscola_env.agents.base import Agent
from briscola_env.agents.expert import Analysis
from briscola_env.agents.registry import load

__all__ = ["Agent", "Analysis", "Result", "evaluate", "load"]
