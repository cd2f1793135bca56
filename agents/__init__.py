"""Players: the bots, the trained levels, and the arena that compares them."""

from briscola_env.agents.arena.arrays import records_to_arrays
from briscola_env.agents.arena.duel import evaluate
from briscola_env.agents.arena.paired import Comparison, Pooled, compare, pool
from briscola_env.agents.arena.results import Result
from briscola_env.agents.arena.tournament import cross_play, round_robin
from briscola_env.agents.base import Agent
from briscola_env.agents.puzzle.puzzle import Puzzle
from briscola_env.agents.puzzle.sets import puzzles
from briscola_env.agents.puzzle.solving import Solved, solve
from briscola_env.agents.registry import load
from briscola_env.agents.search.analysis import Analysis

__all__ = [
    "Agent",
    "Analysis",
    "Comparison",
    "Pooled",
    "Puzzle",
    "Result",
    "Solved",
    "compare",
    "cross_play",
    "evaluate",
    "load",
    "pool",
    "puzzles",
    "records_to_arrays",
    "round_robin",
    "solve",
]
