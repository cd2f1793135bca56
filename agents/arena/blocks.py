"""Playing a duel a block of deals at a time, so that the number of processes changes nothing."""

import contextlib
import random
import sys
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Self

import numpy as np

from briscola_env.agents.arena.entrants import Entrant
from briscola_env.agents.arena.games import Finished, Games, Terms
from briscola_env.agents.arena.seatings import PARTNER, seatings
from briscola_env.agents.arena.workers import Workers, tell
from briscola_env.agents.base import Agent, takes_many, traits
from briscola_env.agents.registry import check_table_size, version_of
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
    """Its entrants are in the order of the roles."""

    def __init__(self, terms: Terms, entrants: list[Entrant]) -> None:
        self._terms, self._entrants = terms, entrants
        self._seatings = seatings(terms.options, len(entrants) > PARTNER)
        agents = [self._made(role, 1) for role in range(len(entrants))]
        self.versions = [version_of(agent) for agent in agents]
        self._in_lock_step = all(map(takes_many, agents))
        self._portable = all(each.portable for each in entrants)
        self._has_factory = any(each.from_factory for each in entrants)
        self._size = DEALS_A_FACTORYS_BLOCK if self._has_factory else DEALS_A_BLOCK
        # The others are made anew for each block, which then depends on no block before it.
        self._lasting = {
            role: agent
            for role, agent in enumerate(agents)
            if not (entrants[role].from_factory or (self._has_factory and traits(agent).draws))
        }

    def blocks(
        self, drawn: Ints, workers: Workers, keep: Keep, on_moves: OnMoves
    ) -> Generator[None, None, None]:
        """Play a deal for each place in the pool of partners that was `drawn`, and yield after each block.

        `keep` gets every game that is finished, in order, whatever stops the play. Workers play whole
        blocks where they can, and otherwise answer for the agents that search.
        """
        streams, size = new_streams(self._terms.seed, len(drawn)), self._size
        blocks = (
            (at // size, streams[at : at + size], drawn[at : at + size]) for at in range(0, len(drawn), size)
        )
        quick = not any(own.draws or own.views_together for own in map(traits, self._lasting.values()))
        worth_it = self._has_factory or (quick and len(drawn) > (_BLOCKS_WORTH_A_WORKER - 1) * size)
        if workers.count > 1 and self._portable and worth_it:
            workers.prepare(self._arrive)
            with contextlib.closing(workers.map(partial(Duel._play, keep=tell), blocks, keep)) as played:
                for moves in played:
                    on_moves(moves)
                    yield
            return
        away = {
            role: agent
            for role, agent in self._lasting.items()
            if traits(agent).views_together and self._entrants[role].portable
        }
        helpers = {}
        if workers.count > 1 and self._in_lock_step and away:
            workers.prepare(partial(dict, away))
            helpers = dict.fromkeys(away, workers)
        for block in blocks:
            self._play(*block, keep, helpers, on_moves)
            yield

    def _arrive(self) -> Self:
        """In a worker: import what the factories do, before a block seeds any generator."""
        self._agents(0)
        return self

    def _seed(self, role: int, *key: int) -> int:
        """It is hashed, so that it tells nothing of the deals."""
        return int(np.random.SeedSequence([self._terms.seed, *key]).generate_state(role + 1)[role])

    def _made(self, role: int, *key: int) -> Agent:
        agent = self._entrants[role].make(self._seed(role, *key))
        return check_table_size(agent, self._terms.options.num_players)

    def _agents(self, block: int) -> list[Agent]:
        roles = range(len(self._entrants))
        return [
            self._lasting[role] if role in self._lasting else self._made(role, 2, block) for role in roles
        ]

    def _play(
        self,
        block: int,
        streams: Streams,
        drawn: Ints,
        keep: Keep,
        helpers: dict[int, Workers] | None = None,
        on_moves: OnMoves = lambda _: None,
    ) -> int:
        """Return the number of moves."""
        playings, moves = len(self._seatings), 0
        roles = np.tile(self._seatings, (len(streams), 1))  # by game and seat
        if drawn.any():
            roles[roles == PARTNER] += np.repeat(drawn, playings)
        streams = np.repeat(streams, playings)
        numbers = block * self._size * playings + np.arange(len(streams))
        with contextlib.ExitStack() as stack:
            if self._has_factory and self._portable:
                stack.enter_context(_global_generators_seeded(self._seed(len(self._entrants), 2, block)))
            agents, together = self._agents(block), len(streams) if self._in_lock_step else 1
            for start in range(0, len(streams), together):
                rows = slice(start, start + together)
                games = Games(self._terms, numbers[rows], streams[rows], roles[rows])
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


@contextlib.contextmanager
def _global_generators_seeded(seed: int) -> Iterator[None]:
    """For a factory's agent that draws from Python's, NumPy's or PyTorch's. The caller gets its own back."""
    with contextlib.ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        random.seed(seed)
        stack.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        np.random.seed(seed)  # noqa: NPY002
        if torch := sys.modules.get("torch"):
            stack.callback(torch.set_rng_state, torch.get_rng_state())
            torch.default_generator.manual_seed(seed)
        yield
