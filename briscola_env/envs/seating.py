"""Who sits where in the Gymnasium environments' games: the learner, its opponents and its partner."""

import numpy as np

from briscola_env.agents.pools import PoolSpec
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.compiled import kernel
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import Streams, random_below
from briscola_env.envs.pool import Pool
from briscola_env.game import read, rules
from briscola_env.game.options import Options

_UNIFORM_STEPS = 1 << 30
_NO_POOL = -1


class Seating:
    def __init__(self, games: int, table: Options, opponent: PoolSpec, partner: PoolSpec | None) -> None:
        self._games, self._players, self._table = games, table.num_players, table
        self.opponents = Pool(opponent, games, self._players)
        self.partners: Pool | None = None
        if partner is not None:
            self.set_partner(partner)

    def set_partner(self, partner: PoolSpec) -> None:
        self._table.check_for_partner()
        if self.partners is None:
            self.partners = Pool(partner, self._games, self._players)
        else:
            self.partners.replace(partner)

    def seed(self, seed: int) -> None:
        for pool in filter(None, (self.opponents, self.partners)):
            pool.seed(seed)

    def draw(self, streams: Streams, rows: Ints, seat: int | None) -> tuple[Ints, Ints, Ints | int, Ints]:
        """For new episodes: the learner's seat, the opponent's and the partner's places in their pools,
        and the set of seats that the random bot has."""
        seats, for_opponent, for_partner = _draws(streams, rows, self._players)
        if seat is not None:
            seats[:] = seat
        opponents, is_random = self.opponents.draw(rows, for_opponent / _UNIFORM_STEPS)
        random_seats = is_random * ((1 << self._players) - 1)
        if self.partners is None:
            return seats, opponents, _NO_POOL, random_seats
        partners, is_random = self.partners.draw(rows, for_partner / _UNIFORM_STEPS)
        across = 1 << rules.partner(seats)
        return seats, opponents, partners, random_seats & ~across | is_random * across

    def moves(self, batch: RawBatch, rows: Ints, learners: Ints) -> Ints:
        """The action of the agent on turn in each of `rows`. `learners` has every game's learner's seat."""
        if self.partners is None:
            return self.opponents.moves(batch, rows)
        ours = rules.partner(read.turns(batch.states)[rows]) == learners[rows]
        ours &= self.partners.is_seated(rows)
        actions = np.empty(len(rows), np.int64)
        actions[ours] = self.partners.moves(batch, rows[ours])
        actions[~ours] = self.opponents.moves(batch, rows[~ours])
        return actions


@kernel
def _draws(streams: Streams, rows: Ints, players: int) -> Ints:
    """A seat, and a draw from each pool. All are drawn always, so that no option changes later deals."""
    draws = np.empty((3, len(rows)), np.int64)
    for index, row in enumerate(rows):
        for kind, bound in enumerate((players, _UNIFORM_STEPS, _UNIFORM_STEPS)):
            draws[kind, index] = random_below(streams, row, bound)
    return draws
