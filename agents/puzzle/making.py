"""Finding puzzles: mixed players reach a position, a search picks it out, and a larger one confirms it."""

import contextlib
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from briscola_env.agents.arena.workers import Workers
from briscola_env.agents.built_in import BuiltInAgent
from briscola_env.agents.puzzle.obvious import obvious_moves
from briscola_env.agents.puzzle.puzzle import Puzzle
from briscola_env.agents.puzzle.variants import HARD_ONE_IN, KINDS, stage_of
from briscola_env.agents.registry import check_table_size, load, version_of
from briscola_env.agents.search.analysis import Analysis
from briscola_env.game.game import Game
from briscola_env.game.options import Options
from briscola_env.game.variants import table_name
from briscola_env.game.view import View, row_of

PLAYERS = ("greedy", "heuristic", "easy", "standard", "expert:0")
FRESH = 0
"""In the place of a pinned set's number."""

_CONFIRMING = 4  # times the effort of the search that picks a position out


@dataclass(frozen=True)
class Series:
    """Puzzles without end. Each has deals of its own, so it depends on no other."""

    options: Options
    seed: int = 0
    set_number: int = FRESH
    """It goes into every deal's seed, so no fresh puzzle has a pinned set's deal."""
    effort: int = 8

    def puzzles(self, numbers: range, jobs: int) -> Generator[Puzzle, None, None]:
        with contextlib.closing(Workers(jobs)) as workers:
            if workers.count == 1 or not numbers:
                yield from map(self.puzzle, numbers)
            else:
                workers.prepare(lambda: self)
                yield from workers.map(Series.puzzle, zip(numbers))

    def puzzle(self, number: int) -> Puzzle:
        rng = np.random.default_rng([self.set_number, self.options.num_players, number, self.seed])
        first, second = (
            self._agent(f"expert:effort={self.effort * times}", rng) for times in (1, _CONFIRMING)
        )
        stages = KINDS[self.options.variant].stages
        stage = stages[number % len(stages)]
        views, network = self._positions(stage, rng), self._agent("expert:0", rng)
        while True:
            view = next(views)
            too_easy = obvious_moves(view) if (number + 1) % HARD_ONE_IN[stage] == 0 else set()
            if not self._is_promising(network, view, too_easy):
                continue
            if (best := self._clearly_best(first.analyse(view))) is None or best in too_easy:
                continue
            # The second's values are kept, since the first's were picked for their wide lead.
            if self._clearly_best(found := second.analyse(view)) == best:
                values = {action: round(value, 4) for action, value in found.values.items()}
                return Puzzle(view, values, self.source(number))

    def source(self, number: int) -> str:
        series = f"seed {self.seed}" if self.set_number == FRESH else f"set {self.set_number}"
        return f"{table_name(self.options.num_players)}, {series}, number {number}, judged by {self._judge}"

    @cached_property
    def _judge(self) -> str | None:
        judge = load(f"expert:{self.effort * _CONFIRMING}")
        return version_of(check_table_size(judge, self.options.num_players))

    def _is_promising(self, network: BuiltInAgent, view: View, too_easy: set[int]) -> bool:
        (logits,) = network.logits(np.array([row_of(view)]))
        second, first = np.argsort(logits)[-2:].tolist()
        least = KINDS[self.options.variant].least_liking
        return first not in too_easy and bool(logits[first] - logits[second] >= least)

    def _clearly_best(self, found: Analysis) -> int | None:
        least, top = KINDS[self.options.variant].clear_lead, max(found.values.values())
        rivals = found.values.keys() - {found.action}
        is_clear = all(top - found.values[rival] > max(least, found.margins[rival]) for rival in rivals)
        return found.action if is_clear else None

    def _positions(self, stage: str, rng: np.random.Generator) -> Iterator[View]:
        """One from each deal that has a choice at this stage, so that puzzles share no luck."""
        players = [self._agent(spec, rng) for spec in PLAYERS]
        while True:
            game, views = Game(**self.options.keywords(), seed=rng), []
            seated = [players[each] for each in rng.integers(len(players), size=self.options.num_players)]
            while game.turn is not None:
                view = game.view(game.turn)
                if stage_of(view) == stage and len(view.legal_actions) > 1:
                    views.append(view)
                elif views and stage_of(view) != stage:
                    break
                game.play(seated[game.turn].act(view))
            if views:
                yield views[rng.integers(len(views))]

    def _agent(self, spec: str, rng: np.random.Generator) -> BuiltInAgent:
        agent = load(spec, int(rng.integers(2**63)))
        return cast(BuiltInAgent, check_table_size(agent, self.options.num_players))
