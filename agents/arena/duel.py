"""One agent against another, on deals played from both sides."""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from briscola_env.agents.arena.intervals import mean_interval
from briscola_env.agents.arena.players import QUICK, STEADY, Player, seated
from briscola_env.agents.arena.records import RecordsFile, as_lines
from briscola_env.agents.arena.results import Interrupted, Result
from briscola_env.agents.arena.workers import MAX_JOBS, Workers
from briscola_env.agents.registry import Spec, check_table_size, load, name_of, version_of
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import Streams, new_streams
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import as_int
from briscola_env.game.options import Options

DEFAULT_HANDS = 2000
MAX_HANDS = 10_000_000
# Hands are played in lock step, a block at a time. `random` draws from one stream in that order, so
# the size of a block is part of every published result.
PAIRS_A_BLOCK = 500
_BLOCKS_WORTH_A_WORKER = 10  # of quick agents: fewer are played before a worker has started
_BLOCKS_A_WAVE = 4  # for each worker, which bounds the records that wait to be written


class Pairing(NamedTuple):
    agent: Spec
    against: Spec
    partner: Spec | None = None


class _Block(NamedTuple):
    outcomes: Ints
    """For the first agent, a row for each deal: from seat 0, then from seat 1."""
    lead: int
    lines: bytes
    """The games' records, if they were asked for."""
    moves: int


def evaluate(
    agent: Spec,
    against: Spec = "heuristic",
    *,
    hands: int = DEFAULT_HANDS,
    num_players: int = 2,
    trump_exchange: bool = False,
    best_of: int | None = None,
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
    table = {"num_players": num_players, "trump_exchange": trump_exchange, "best_of": best_of}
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


def play_one(agent: Spec, against: Spec, partner: Spec | None = None, **table: Any) -> Result:
    return Arena(**table).play([Pairing(agent, against, partner)])[0]


def checked_hands(hands: int) -> int:
    hands = as_int(hands, "hands", 2, MAX_HANDS)
    if hands % 2:
        raise BriscolaError(f"hands must be even, since each deal is played twice, not {hands}")
    return hands


class Arena:
    """Duels on the same deals. It takes the keywords of `evaluate`, and `on_moves`, which counts moves."""

    def __init__(
        self,
        *,
        hands: int = DEFAULT_HANDS,
        num_players: int = 2,
        trump_exchange: bool = False,
        best_of: int | None = None,
        seed: int = 0,
        progress: Callable[[int], object] | None = None,
        jobs: int = 1,
        records: str | os.PathLike[str] | None = None,
        on_moves: Callable[[int], object] | None = None,
    ) -> None:
        self._options = Options(num_players, trump_exchange, best_of)
        self._hands, self._seed = checked_hands(hands), as_int(seed, "seed", 0)
        self._jobs, self._records = as_int(jobs, "jobs", 1, MAX_JOBS), records
        self._progress, self._on_moves = progress, on_moves

    def play(self, pairings: Sequence[Pairing]) -> list[Result]:
        if self._options.num_players == 2 and any(pairing.partner is not None for pairing in pairings):
            raise BriscolaError("a partner needs a table of four players")
        later = {id(spec): spec for pairing in pairings[1:] for spec in pairing if spec is not None}
        for spec in later.values():  # a misspelt last name should not cost the earlier games
            check_table_size(load(spec), self._options.num_players)
        results: list[Result] = []
        try:
            with contextlib.ExitStack() as stack:
                file = None if self._records is None else stack.enter_context(RecordsFile(self._records))
                workers = stack.enter_context(contextlib.closing(Workers(self._jobs)))
                for pairing in pairings:
                    self._duel(pairing, workers, file, results)
        except KeyboardInterrupt as interrupt:
            raise Interrupted(results).with_traceback(interrupt.__traceback__) from None
        return results

    def _duel(
        self, pairing: Pairing, workers: Workers, file: RecordsFile | None, results: list[Result]
    ) -> None:
        """Add the duel to `results`, or as much of it as was finished when it is stopped."""
        specs = [pairing.agent, pairing.against, *([] if pairing.partner is None else [pairing.partner])]
        seeds = np.random.SeedSequence([self._seed, 1]).generate_state(len(specs)).tolist()
        players = [
            Player(spec, own, name_of(spec), self._on_moves) for spec, own in zip(specs, seeds, strict=True)
        ]
        for player in players:
            check_table_size(player.agent, self._options.num_players)
        outcomes, pairs, lead = np.empty((self._hands // 2, 2), np.int8), 0, 0
        try:
            for block in self._blocks(players, workers, file is not None):
                outcomes[pairs : pairs + len(block.outcomes)] = block.outcomes
                if file:
                    file.write(block.lines)
                pairs, lead = pairs + len(block.outcomes), lead + block.lead
                if self._progress:
                    self._progress(block.outcomes.size)
        finally:
            if pairs:
                results.append(self._result(players, outcomes[:pairs], lead))

    def _blocks(self, players: list[Player], workers: Workers, recorded: bool) -> Iterator[_Block]:
        streams = new_streams(self._seed, self._hands // 2)
        blocks = [streams[start : start + PAIRS_A_BLOCK] for start in range(0, len(streams), PAIRS_A_BLOCK)]
        steady = all(type(player.agent) in STEADY for player in players)
        whole_blocks = workers.count > 1 and steady and len(blocks) >= _BLOCKS_WORTH_A_WORKER
        for role, player in enumerate(players):
            if whole_blocks or (workers.count > 1 and type(player.agent) not in QUICK):
                player.send_to(workers, role)
        if not whole_blocks:
            yield from (_play_block(self._options, players, block, recorded) for block in blocks)
            return
        calls = [partial(_play_seated, self._options, len(players), block, recorded) for block in blocks]
        wave = _BLOCKS_A_WAVE * workers.count
        for start in range(0, len(calls), wave):
            for block in workers.map(calls[start : start + wave]):
                if self._on_moves:
                    self._on_moves(block.moves)
                yield block

    def _result(self, players: list[Player], outcomes: np.ndarray, lead: int) -> Result:
        versions = itertools.zip_longest(
            ("agent", "opponent", "partner"), (version_of(p.agent) for p in players)
        )
        scores = (outcomes.mean(axis=1) + 1) / 2
        return Result(
            agent=players[0].name,
            opponent=players[1].name,
            partner=players[2].name if len(players) == 3 else None,
            **asdict(self._options),
            seed=self._seed,
            hands=outcomes.size,
            wins=int((outcomes > 0).sum()),
            draws=int((outcomes == 0).sum()),
            losses=int((outcomes < 0).sum()),
            score=float(scores.mean()),
            interval=mean_interval(scores),
            mean_lead=lead / outcomes.size,
            versions=dict(versions),
            partial=outcomes.size < self._hands,
        ).with_scores(scores)


def _play_seated(options: Options, roles: int, streams: Streams, recorded: bool) -> _Block:
    """In a worker."""
    return _play_block(options, [seated[role] for role in range(roles)], streams, recorded)


def _play_block(options: Options, players: list[Player], streams: Streams, recorded: bool) -> _Block:
    games = RawBatch(options, np.repeat(streams, 2))
    # Each deal has the first agent in seat 0, and then in seat 1. By game and seat, who sits there:
    by_offset = [0, 1, 2 if len(players) == 3 else 0, 1][: options.num_players]
    seating = np.array([by_offset, np.roll(by_offset, 1)])
    rows = np.arange(len(games))
    firsts_seats = rows & 1
    actions, moves = np.zeros(len(games), np.int64), 0
    for player in players:
        player.new_block()
    # Flat, for speed: in each game, nobody's role for a turn of -1, and then the role in each seat.
    roles = np.pad(seating, ((0, 0), (1, 0)), constant_values=-1)[firsts_seats].ravel()
    seat_zero = rows * (1 + options.num_players) + 1
    while (movers := roles.take(seat_zero + games.turn)).max() >= 0:
        for role, player in enumerate(players):
            (waiting,) = (movers == role).nonzero()
            actions[waiting] = player.choose(waiting, games.view_rows(waiting))
            moves += len(waiting)
        games.step(actions)
    leads = games.leads()[rows, firsts_seats]
    names = [[players[role].name for role in table] for table in seating]
    lines = as_lines(games.records(), itertools.cycle(names)) if recorded else b""
    return _Block(games.returns()[rows, firsts_seats].reshape(-1, 2), int(leads.sum()), lines, moves)
