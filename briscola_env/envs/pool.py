"""The agents that a learner plays with and against."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.arena.entrants import is_factory
from briscola_env.agents.base import traits
from briscola_env.agents.pools import PoolSpec, read_pool
from briscola_env.agents.registry import Spec, check_table_size, load, name_of, read_now
from briscola_env.agents.specs import Recipe
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.asking import Seats
from briscola_env.engine.raw import RawBatch
from briscola_env.formats.pickling import WritesItsArrays


@dataclass
class _Member:
    spec: Spec
    seats: Seats

    @property
    def is_random(self) -> bool:
        """Whether it is the bot that the environments play themselves, from the games' streams."""
        return traits(self.seats.agent).pinned == "random-v1"

    def moves(self, batch: RawBatch, rows: Ints) -> Ints:
        return self.seats.choose(rows, batch.view_rows(rows))


class Pool(WritesItsArrays):
    """Agents, and which of them sits in each game. A game keeps its agent until its episode ends."""

    def __init__(self, specs: PoolSpec, games: int, players: int) -> None:
        self._players = players
        self._members: dict[int, _Member] = {}  # by a number that is never used again
        self._seated = np.full(games, -1)
        self.replace(specs)

    def replace(self, specs: PoolSpec) -> None:
        pool = read_pool(specs, allow_zero=True)  # a curriculum's weights may fall to nothing
        members = [_Member(spec, self._load(spec)) for spec in map(read_now, pool.specs)]
        self.specs, self._pool = specs, pool
        self._is_random = np.array([member.is_random for member in members])
        self._first = max(self._members, default=-1) + 1
        still_playing = set(self._seated.tolist())
        self._members = {number: old for number, old in self._members.items() if number in still_playing}
        self._members.update(enumerate(members, self._first))

    def seed(self, seed: int) -> None:
        """Make anew the named agents that may have randomness that the games' streams do not set."""
        for member in self._members.values():
            if not isinstance(member.spec, str | Recipe) or member.is_random:
                continue
            if traits(member.seats.agent).draws or is_factory(member.spec):
                # Hashed, so that an agent cannot read the deals from its seed.
                member.seats = self._load(member.spec, int(np.random.SeedSequence(seed).generate_state(1)[0]))

    def draw(self, rows: Ints, uniform: NDArray[np.float64]) -> tuple[Ints, NDArray[np.bool_]]:
        """Seat an agent in each of `rows`. Return its place in the pool, and whether it is the random bot."""
        drawn = self._pool.draw(uniform)
        self._seated[rows] = self._first + drawn
        return drawn, self._is_random[drawn]

    def is_seated(self, rows: Ints) -> NDArray[np.bool_]:
        """False for episodes that began before the pool was made."""
        return self._seated[rows] >= 0

    def moves(self, batch: RawBatch, rows: Ints) -> Ints:
        """The action of the seat on turn in each of `rows`. Each agent is asked once."""
        if len(self._members) == 1:
            return self._members[self._first].moves(batch, rows)
        actions, seated = np.empty(len(rows), np.int64), self._seated[rows]
        for number in np.unique(seated).tolist():
            own = seated == number
            actions[own] = self._members[number].moves(batch, rows[own])
        return actions

    def _load(self, spec: Spec, seed: int = 0) -> Seats:
        """The seed is fixed by default, so that Expert plays alike in every environment."""
        return Seats(check_table_size(load(spec, seed), self._players), name_of(spec))
