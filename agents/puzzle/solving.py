"""Putting puzzles to an agent, and what its answers come to."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from briscola_env.agents.arena.entrants import is_factory
from briscola_env.agents.arena.intervals import Interval, Scores, skewed_interval
from briscola_env.agents.base import Agent, takes_many
from briscola_env.agents.puzzle.files import read_puzzles
from briscola_env.agents.puzzle.pinned import pinned_puzzles
from briscola_env.agents.puzzle.puzzle import MAX_PUZZLES, Puzzle
from briscola_env.agents.puzzle.variants import KINDS, STAGES, Kind
from briscola_env.agents.registry import Spec, check_table_size, load, name_of
from briscola_env.agents.seeding import global_generators_seeded
from briscola_env.engine import asking
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_int, as_list, shown
from briscola_env.game.options import Options
from briscola_env.game.variants import table_name

_ASKED_TOGETHER = 64


@dataclass(frozen=True, repr=False)
class Solved:
    """An agent's answers to some puzzles. Every interval is a 95% one."""

    agent: str
    puzzles: tuple[Puzzle, ...]
    actions: tuple[int | None, ...]
    """None for an illegal answer."""

    @property
    def costs(self) -> Scores:
        return np.array([*map(Puzzle.cost, self.puzzles, self.actions)], np.float64)

    @property
    def solved(self) -> float:
        """The share of the answers that were the best move."""
        return float(np.mean(self.costs == 0))

    @property
    def solved_interval(self) -> Interval:
        return skewed_interval((self.costs == 0).astype(np.float64), 0, 1)

    @property
    def cost(self) -> float:
        """The mean, in the unit of the puzzles' values."""
        return float(self.costs.mean())

    @property
    def interval(self) -> Interval:
        """The cost's."""
        return skewed_interval(self.costs, 0, self._dearest)

    @property
    def illegal(self) -> int:
        return self.actions.count(None)

    @property
    def by_stage(self) -> dict[str, "Solved"]:
        answers = list(zip(self.puzzles, self.actions, strict=True))
        parts = {stage: [each for each in answers if each[0].stage == stage] for stage in STAGES}
        return {stage: Solved(self.agent, *zip(*part, strict=True)) for stage, part in parts.items() if part}

    def less(self, other: "Solved") -> tuple[float, Interval]:
        """This cost less another's on the same puzzles, and that difference's interval, paired by puzzle."""
        if not isinstance(other, Solved) or other.puzzles != self.puzzles:
            raise BriscolaError("only two results of solve on the same puzzles can be compared")
        gaps = self.costs - other.costs
        return float(gaps.mean()), skewed_interval(gaps, -self._dearest, self._dearest)

    def to_dict(self) -> dict[str, Any]:
        stages = {stage: part._figures() for stage, part in self.by_stage.items()}
        return {"agent": self.agent, "unit": self.kind.unit, **self._figures(), "by_stage": stages}

    def __repr__(self) -> str:
        return f"<{self.agent}: solved {self.solved:.1%} of {len(self.puzzles):,}, cost {self.cost:.3f}>"

    def __str__(self) -> str:
        style, (low, high) = self.kind.cost_format, self.interval
        cost = f"{self.cost:{style}} (95% interval {low:{style}} to {high:{style}})"
        return (
            f"{self.agent} solved {self.solved:.1%} of {len(self.puzzles):,} puzzles. "
            f"Mean cost in {self.kind.unit}: {cost}. Illegal answers: {self.illegal:,}"
        )

    @property
    def kind(self) -> Kind:
        return KINDS[self.puzzles[0].view.variant]

    @property
    def _dearest(self) -> float:
        return max(puzzle.cost(None) for puzzle in self.puzzles)

    def _figures(self) -> dict[str, Any]:
        return {
            "puzzles": len(self.puzzles),
            "solved": self.solved,
            "solved_interval": list(self.solved_interval),
            "cost": self.cost,
            "interval": list(self.interval),
            "illegal": self.illegal,
        }


def solve(
    agent: Spec,
    puzzles: Sequence[Puzzle] | str | os.PathLike[str] | None = None,
    *,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
) -> Solved:
    """Put puzzles of one table to an agent: a list, a file, or by default the pinned set for two players.

    An illegal answer is counted, and costs what the worst legal move does. `seed` is the agent's.
    `progress` is called with the number of answers since its last call.

    Any exception that stops it, Ctrl-C included, gains `results`: a list with the partial result of the
    puzzles that were answered, or empty if there were none.
    """
    asked, name, seed = as_puzzles(puzzles), name_of(agent), as_int(seed, "seed", 0)
    player = check_table_size(load(agent, seed), asked[0].view.num_players)
    actions: list[int | None] = []
    try:
        with global_generators_seeded(seed % 2**32) if is_factory(agent) else contextlib.nullcontext():
            for answers in _answers(player, name, asked):
                actions += [None if action < 0 else action for action in answers]
                if progress:
                    progress(len(answers))
    except BaseException as stop:
        vars(stop)["results"] = [Solved(name, asked[: len(actions)], tuple(actions))] if actions else []
        raise
    return Solved(name, asked, tuple(actions))


def as_puzzles(given: object) -> tuple[Puzzle, ...]:
    if given is None:
        given = pinned_puzzles(Options().num_players)
    elif isinstance(given, str | os.PathLike):
        given = read_puzzles(Path(given))
    puzzles = as_list(given, "the puzzles", MAX_PUZZLES)
    for puzzle in puzzles:
        if not isinstance(puzzle, Puzzle):
            raise WrongTypeError(f"each puzzle must be a Puzzle (see Puzzle.from_dict), not {shown(puzzle)}")
    tables = sorted({table_name(puzzle.view.num_players) for puzzle in puzzles})
    if len(tables) != 1:
        fault = f"they are for {' and '.join(tables)}" if tables else "there are none"
        raise BriscolaError(f"the puzzles must be for one table, but {fault}")
    return tuple(puzzles)


def _answers(agent: Agent, name: str, puzzles: Sequence[Puzzle]) -> Iterator[list[int]]:
    """One that remembers gets a new player for each puzzle. An illegal answer is a negative number."""
    together = takes_many(agent)
    size = _ASKED_TOGETHER if together else 1
    for start in range(0, len(puzzles), size):
        rows = asking.as_rows([puzzle.view for puzzle in puzzles[start : start + size]])
        player = asking.new_player(agent, name)
        asked = agent if player is None else player
        yield asking.choose(asked, name, rows, singly=not together, lenient=True).tolist()
