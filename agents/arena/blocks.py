"""Playing a duel a block of deals at a time, so that the number of processes changes nothing."""

import contextlib
import itertools
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Self

import numpy as np

from briscola_env.agents.arena.entrants import Entrant
from briscola_env.agents.arena.games import Finished, Games, Terms
from briscola_env.agents.arena.seatings import Drawn, seatings
from briscola_env.agents.arena.workers import Workers, tell
from briscola_env.agents.base import Agent, takes_many, traits
from briscola_env.agents.registry import check_table_size, version_of
from briscola_env.agents.seeding import global_generators_seeded
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.shuffle import Streams, new_streams

# Both sizes are part of every published result: `random` draws from one stream as a block's hands go in
# lock step, and a factory is seeded by its block.
DEALS_A_BLOCK = 500
DEALS_A_FACTORYS_BLOCK = 10
_BLOCKS_WORTH_A_WORKER = 10  # of quick agents: fewer are played before a worker has started

OnMoves = Callable[[int], object]
Keep = Callable[[Finished], object]


class Duel:
    """Its entrants are in the order of the terms' names."""

    def __init__(self, terms: Terms, entrants: list[Entrant]) -> None:
        self._terms, self._entrants = terms, entrants
        self._seatings = seatings(terms.options)
        agents = [self._made(place, 1) for place in range(len(entrants))]
        self.versions = [version_of(agent) for agent in agents]
        self._in_lock_step = all(map(takes_many, agents))
        self._portable = all(each.portable for each in entrants)
        self._has_factory = any(each.from_factory for each in entrants)
        self._size = DEALS_A_FACTORYS_BLOCK if self._has_factory else DEALS_A_BLOCK
        # The others are made anew for each block, which then depends on no block before it.
        self._lasting = {
            place: agent
            for place, agent in enumerate(agents)
            if not (entrants[place].from_factory or (self._has_factory and traits(agent).draws))
        }

    def blocks(
        self, drawn: Drawn, workers: Workers, keep: Keep, on_moves: OnMoves
    ) -> Generator[None, None, None]:
        """Play the deals for which agents were `drawn`, and yield after each block.

        `keep` gets every game that is finished, in order, whatever stops the play. Workers play whole
        blocks where they can, and otherwise answer for the agents that search.
        """
        blocks, deals = self._blocks(drawn), len(drawn.partners)
        quick = not any(own.draws or own.views_together for own in map(traits, self._lasting.values()))
        worth_it = self._has_factory or (quick and deals > (_BLOCKS_WORTH_A_WORKER - 1) * self._size)
        if workers.count > 1 and self._portable and worth_it:
            workers.prepare(self._arrive)
            with contextlib.closing(workers.map(partial(Duel._play, keep=tell), blocks, keep)) as played:
                for moves in played:
                    on_moves(moves)
                    yield
            return
        away = {
            place: agent
            for place, agent in self._lasting.items()
            if traits(agent).views_together and self._entrants[place].portable
        }
        helpers = {}
        if workers.count > 1 and self._in_lock_step and away:
            workers.prepare(partial(dict, away))
            helpers = dict.fromkeys(away, workers)
        for block in blocks:
            self._play(*block, keep, helpers, on_moves)
            yield

    def _blocks(self, drawn: Drawn) -> Iterator[tuple[int, Ints, Streams, Ints]]:
        """Each block's number; and for each of its games its number, its stream, and who is in each seat.

        An agent that may remember would know a deal that it met again. So then a block has one playing
        of each of its deals, and every deal is played once before any is played again.
        """
        streams, playings = new_streams(self._terms.seed, len(drawn.partners)), len(self._seatings)
        passes = np.arange(playings).reshape(1 if self._in_lock_step else playings, -1)
        for block, (own, first) in enumerate(itertools.product(passes, range(0, len(streams), self._size))):
            numbers = np.add.outer(playings * np.arange(first, min(first + self._size, len(streams))), own)
            deals, playing = np.divmod(numbers.ravel(), playings)
            yield block, numbers.ravel(), streams[deals], drawn.of(deals).seated(self._seatings[playing])

    def _arrive(self) -> Self:
        """In a worker: import what the factories do, before a block seeds any generator."""
        self._agents(0)
        return self

    def _seed(self, place: int, *key: int) -> int:
        """It is hashed, so that it tells nothing of the deals."""
        return int(np.random.SeedSequence([self._terms.seed, *key]).generate_state(place + 1)[place])

    def _made(self, place: int, *key: int) -> Agent:
        agent = self._entrants[place].make(self._seed(place, *key))
        return check_table_size(agent, self._terms.options.num_players)

    def _agents(self, block: int) -> list[Agent]:
        places = range(len(self._entrants))
        return [
            self._lasting[place] if place in self._lasting else self._made(place, 2, block)
            for place in places
        ]

    def _play(
        self,
        block: int,
        numbers: Ints,
        streams: Streams,
        seated: Ints,
        keep: Keep,
        helpers: dict[int, Workers] | None = None,
        on_moves: OnMoves = lambda _: None,
    ) -> int:
        """Return the number of moves."""
        moves = 0
        with contextlib.ExitStack() as stack:
            if self._has_factory and self._portable:
                stack.enter_context(global_generators_seeded(self._seed(len(self._entrants), 2, block)))
            agents, together = self._agents(block), len(streams) if self._in_lock_step else 1
            for start in range(0, len(streams), together):
                rows = slice(start, start + together)
                games = Games(self._terms, numbers[rows], streams[rows], seated[rows])
                steps = (
                    games.in_lock_step(agents, helpers or {}) if self._in_lock_step else games.alone(agents)
                )
                try:
                    for count in steps:
                        moves += count
                        on_moves(count)
                finally:
                    keep(games.finished())
        return moves
