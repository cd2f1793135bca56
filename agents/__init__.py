"""Players: the bots, the trained levels, and the arena that compares them."""

from briscola_env.agents.arena.duel import Result, evaluate
from briscola_env.agents.base import Agent
from briscola_env.agents.registry import load
from briscola_env.agents.search.expert import Analysis

__all__ = ["Agent", "Analysis", "Result", "evaluate", "load"]
