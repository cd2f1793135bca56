"""One agent against another, on deals played from both sides."""

import contextlib
import itertools
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from briscola_env.agents.arena.blocks import Duel
from briscola_env.agents.arena.entrants import Entrant, named_apart
from briscola_env.agents.arena.intervals import mean_interval
from briscola_env.agents.arena.records import RecordsFile
from briscola_env.agents.arena.results import Interrupted, Result
from briscola_env.agents.arena.seatings import AGENT, OPPONENT, PARTNER, SCALES, deal_scores, first_seats
from briscola_env.agents.arena.workers import MAX_JOBS, Workers
from briscola_env.agents.registry import Spec, check_table_size
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_int
from briscola_env.game.options import CLASSIC, Options

DEFAULT_HANDS = 2000
MAX_HANDS = 10_000_000


class Pairing(NamedTuple):
    agent: Spec | Entrant
    against: Spec
    partner: Spec | None = None


def evaluate(
    agent: Spec,
    against: Spec = "heuristic",
    *,
    hands: int = DEFAULT_HANDS,
    num_players: int | None = None,
    trump_exchange: bool = False,
    best_of: int | None = None,
    variant: str = CLASSIC,
    partners_show: bool = False,
    partner: Spec | None = None,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
    jobs: int = 1,
    records: str | os.PathLike[str] | None = None,
) -> Result:
    """Play `hands` hands, or matches with `best_of`: each deal twice, with the sides swapped.

    With four players an agent is its own partner, unless `partner` is given. `progress` is called
    now and then with the number of hands finished since its last call. `jobs` processes give the
    result of one. `records` names a new file, which gets a line for each game.
    """
    table = Options(num_players, trump_exchange, best_of, variant, partners_show).keywords()
    return play_one(
        agent,
        against,
        partner,
        hands=hands,
        seed=seed,
        progress=progress,
        jobs=jobs,
        records=records,
        **table,
    )


def play_one(agent: Spec | Entrant, against: Spec, partner: Spec | None = None, **table: Any) -> Result:
    return Arena(**table).play([Pairing(agent, against, partner)])[0]


def checked_hands(hands: int, playings: int = 2) -> int:
    hands = as_int(hands, "hands", playings, MAX_HANDS)
    if hands % playings:
        whole, times = (
            ("even", "twice") if playings == 2 else (f"a multiple of {playings}", f"{playings} times")
        )
        raise BriscolaError(f"hands must be {whole}, since each deal is played {times}, not {hands}")
    return hands


class Arena:
    """Duels on the same deals. It takes the keywords of `evaluate`, and `on_moves`, which counts moves."""

    def __init__(
        self,
        *,
        hands: int = DEFAULT_HANDS,
        num_players: int | None = None,
        trump_exchange: bool = False,
        best_of: int | None = None,
        variant: str = CLASSIC,
        partners_show: bool = False,
        seed: int = 0,
        progress: Callable[[int], object] | None = None,
        jobs: int = 1,
        records: str | os.PathLike[str] | None = None,
        on_moves: Callable[[int], object] | None = None,
    ) -> None:
        self._options = Options(num_players, trump_exchange, best_of, variant, partners_show)
        self._playings = len(first_seats(self._options))
        self._hands, self._seed = checked_hands(hands, self._playings), as_int(seed, "seed", 0)
        self._jobs, self._records = as_int(jobs, "jobs", 1, MAX_JOBS), records
        self._progress, self._on_moves = progress, on_moves or (lambda _: None)

    def play(self, pairings: Sequence[Pairing]) -> list[Result]:
        if self._options.num_players != 4 and any(pairing.partner is not None for pairing in pairings):
            raise BriscolaError("a partner needs a table of four players")
        lineups = named_apart(pairings)
        results: list[Result] = []
        try:
            # A misspelt last name should not cost the earlier games.
            for later in dict.fromkeys(itertools.chain(*lineups[1:])):
                check_table_size(later.make(0), self._options.num_players)
            with contextlib.ExitStack() as stack:
                file = None if self._records is None else stack.enter_context(RecordsFile(self._records))
                workers = stack.enter_context(contextlib.closing(Workers(self._jobs)))
                for lineup in lineups:
                    duel = Duel(self._options, lineup, self._seed, recorded=file is not None)
                    self._play(duel, workers, file, results)
        except KeyboardInterrupt as interrupt:
            raise Interrupted(results).with_traceback(interrupt.__traceback__) from None
        return results

    def _play(self, duel: Duel, workers: Workers, file: RecordsFile | None, results: list[Result]) -> None:
        """Add the duel to `results`, or as much of it as was finished when it is stopped."""
        returns, done, lead = np.empty(self._hands, np.int8), 0, 0
        try:
            for block in duel.blocks(self._hands // self._playings, workers, self._on_moves):
                returns[done : done + len(block.returns)] = block.returns
                if file:
                    file.write(block.lines)
                done, lead = done + len(block.returns), lead + block.lead
                if self._progress:
                    self._progress(len(block.returns))
        finally:
            if done:
                results.append(self._result(duel, returns[:done], lead))

    def _result(self, duel: Duel, returns: np.ndarray, lead: int) -> Result:
        roles, scores = ("agent", "opponent", "partner"), deal_scores(self._options, returns)
        return Result(
            agent=duel.names[AGENT],
            opponent=duel.names[OPPONENT],
            partner=duel.names[PARTNER] if len(duel.names) > PARTNER else None,
            **asdict(self._options),
            seed=self._seed,
            hands=len(returns),
            wins=int((returns > 0).sum()),
            draws=int((returns == 0).sum()),
            losses=int((returns < 0).sum()),
            score=float(scores.mean()),
            interval=mean_interval(scores, *SCALES[self._options.variant][:2]),
            mean_lead=lead / len(returns),
            scores=scores,
            versions=dict(itertools.zip_longest(roles, duel.versions)),
            partial=len(returns) < self._hands,
        )
