"""One agent against another, on deals played from every side."""

import contextlib
import itertools
import os
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from briscola_env.agents.arena.blocks import Duel
from briscola_env.agents.arena.entrants import Entrant, named_apart
from briscola_env.agents.arena.games import ON_ILLEGAL, RAISE, Terms
from briscola_env.agents.arena.records import RecordsFile
from briscola_env.agents.arena.results import Result
from briscola_env.agents.arena.seatings import AGENT, OPPONENT, PARTNER, Drawn, first_seats
from briscola_env.agents.arena.tally import Tally
from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.agents.arena.workers import MAX_JOBS, Workers
from briscola_env.agents.pools import PoolSpec, Weighted, read_pool
from briscola_env.agents.registry import Spec, check_table_size
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.shuffle import new_streams
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_choice, as_int
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC

DEFAULT_HANDS = 2000
MAX_HANDS = 10_000_000


class Pairing(NamedTuple):
    agent: Spec | Entrant
    against: PoolSpec
    partner: PoolSpec | None = None


class _Pools(NamedTuple):
    opponents: Weighted
    partners: Weighted | None


def evaluate(
    agent: Spec,
    against: PoolSpec = "heuristic",
    *,
    hands: int = DEFAULT_HANDS,
    num_players: int | None = None,
    trump_exchange: bool = False,
    best_of: int | None = None,
    variant: str = CLASSIC,
    partners_show: bool = False,
    partner: PoolSpec | None = None,
    on_illegal: str = RAISE,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
    jobs: int = 1,
    records: str | os.PathLike[str] | None = None,
) -> Result:
    """Play `hands` hands, or matches with `best_of`: each deal twice, with the sides swapped.

    In Chiamata each deal is played five times, with `agent` in each seat and `against` in the others.
    With four players an agent is its own partner, unless there is a `partner`. That and `against` may be a
    list or a dict of weights, from which each deal draws: once, or in Chiamata for each seat.

    With `on_illegal` as "forfeit" or "random", a bad answer loses that game or is replaced. `progress` is
    called now and then with the number of hands finished since its last call. `jobs` processes give the
    result of one, though each imports a factory's module afresh, and so misses what was set in it here.
    `records` names a new file, which gets a line for each game.

    Any exception that stops it, Ctrl-C included, gains `results`: a list with the partial result of the
    games that were finished, or empty if there were none.
    """
    table = Options(num_players, trump_exchange, best_of, variant, partners_show).keywords()
    table |= {"hands": hands, "on_illegal": on_illegal, "seed": seed}
    return play_one(agent, against, partner, progress=progress, jobs=jobs, records=records, **table)


def play_one(
    agent: Spec | Entrant, against: PoolSpec, partner: PoolSpec | None = None, **table: Any
) -> Result:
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
        on_illegal: str = RAISE,
        seed: int = 0,
        progress: Callable[[int], object] | None = None,
        jobs: int = 1,
        records: str | os.PathLike[str] | None = None,
        on_moves: Callable[[int], object] | None = None,
        **table: Any,
    ) -> None:
        self.options = Options(**table)
        self._playings = len(first_seats(self.options))
        self._hands, self._seed = checked_hands(hands, self._playings), as_int(seed, "seed", 0)
        self._on_illegal = as_choice(on_illegal, "on_illegal", ON_ILLEGAL)
        self._jobs, self._records = as_int(jobs, "jobs", 1, MAX_JOBS), records
        self._progress, self._on_moves = progress or (lambda _: None), on_moves or (lambda _: None)

    def play(self, pairings: Sequence[Pairing]) -> list[Result]:
        """An exception gains `results`: the duels that were finished, and last any that was begun."""
        results: list[Result] = []
        try:
            self._play_all(pairings, results)
        except BaseException as stop:
            vars(stop)["results"] = results
            if results:
                with contextlib.suppress(AttributeError):  # a user's exception may be frozen
                    stop.add_note("What the arena had finished is in this exception's `results`.")
            raise
        return results

    def _play_all(self, pairings: Sequence[Pairing], results: list[Result]) -> None:
        players, pools = self.options.num_players, list(map(self._pools, pairings))
        specs = [
            (each.agent, *opponents.specs, *(partners.specs if partners else ()))
            for each, (opponents, partners) in zip(pairings, pools, strict=True)
        ]
        lineups = named_apart(specs, players)
        # A misspelt last name should not cost the earlier games.
        for later in dict.fromkeys(itertools.chain(*lineups[1:])):
            check_table_size(later.make(0), players)
        with contextlib.ExitStack() as stack:
            file = None if self._records is None else stack.enter_context(RecordsFile(self._records))
            workers = stack.enter_context(contextlib.closing(Workers(self._jobs)))
            for lineup, own in zip(lineups, pools, strict=True):
                self._play(lineup, own, workers, file, results)

    def _pools(self, pairing: Pairing) -> _Pools:
        if pairing.partner is not None:
            self.options.check_for_partner()
        return _Pools(
            read_pool(pairing.against, "the pool of opponents"),
            None if pairing.partner is None else read_pool(pairing.partner, "the pool of partners"),
        )

    def _drawn(self, pools: _Pools) -> Drawn:
        deals = self._hands // self._playings

        def draw(pool: Weighted, key: int, columns: int) -> Ints:
            uniform = (new_streams([self._seed, key], deals * columns) >> np.uint64(11)) / 2.0**53
            return pool.draw(uniform).reshape(deals, columns)

        opponents = 1 + draw(pools.opponents, 5, SCORINGS[self.options.variant].opponents_drawn)
        if pools.partners is None:
            return Drawn(opponents, np.zeros((deals, 1), np.int64))
        return Drawn(opponents, 1 + len(pools.opponents.specs) + draw(pools.partners, 4, 1))

    def _play(
        self,
        lineup: list[Entrant],
        pools: _Pools,
        workers: Workers,
        file: RecordsFile | None,
        results: list[Result],
    ) -> None:
        """Add the duel to `results`, or as much of it as was finished when it is stopped."""
        names, roles = [each.name for each in lineup], [AGENT] + [OPPONENT] * len(pools.opponents.specs)
        roles += [PARTNER] * (len(names) - len(roles))
        terms = Terms(self.options, names, roles, self._seed, self._on_illegal, recorded=file is not None)
        duel, drawn = Duel(terms, lineup), self._drawn(pools)
        tally, told = Tally(terms, duel.versions, self._hands, drawn, file), 0
        try:
            with contextlib.closing(duel.blocks(drawn, workers, tally.keep, self._on_moves)) as blocks:
                for _ in blocks:
                    self._progress(tally.done - told)
                    told = tally.done
        finally:
            if tally.done:
                results.append(tally.result())
