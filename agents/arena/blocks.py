"""Playing a duel a block of deals at a time, so that the number of processes changes nothing."""

import contextlib
import itertools
import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from briscola_env.agents.arena.entrants import Entrant
from briscola_env.agents.arena.records import as_lines
from briscola_env.agents.arena.seatings import PARTNER, first_seats, seatings
from briscola_env.agents.arena.workers import Workers
from briscola_env.agents.base import Agent, takes_many, traits
from briscola_env.agents.registry import check_table_size, version_of
from briscola_env.encoding.arrays import Ints
from briscola_env.engine import asking
from briscola_env.engine.moves import step
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import Streams, new_streams
from briscola_env.game import read
from briscola_env.game.options import Options

# Both sizes are part of every published result: `random` draws from one stream as a block's hands go in
# lock step, and a factory is seeded by its block.
DEALS_A_BLOCK = 500
DEALS_A_FACTORYS_BLOCK = 10
_BLOCKS_WORTH_A_WORKER = 10  # of quick agents: fewer are played before a worker has started

OnMoves = Callable[[int], object]


class Block(NamedTuple):
    returns: Ints
    """The first agent's, in each game."""
    lead: int
    lines: bytes
    """The games' records, if they were asked for."""
    moves: int


class Duel:
    """Its entrants are in the order of the roles."""

    def __init__(self, options: Options, entrants: list[Entrant], seed: int, *, recorded: bool) -> None:
        self._options, self._entrants, self._seed, self._recorded = options, entrants, seed, recorded
        self._seatings = seatings(options, len(entrants) > PARTNER)
        agents = [each.make(own) for each, own in zip(entrants, self._seeds(1), strict=False)]
        agents = [check_table_size(agent, options.num_players) for agent in agents]
        self.names, self.versions = [each.name for each in entrants], [version_of(agent) for agent in agents]
        self._in_lock_step = all(map(takes_many, agents))
        self._portable = all(each.portable for each in entrants)
        self._has_factory = any(each.from_factory for each in entrants)
        # The others are made anew for each block, which then depends on no block before it.
        self._lasting = {
            role: agent
            for role, agent in enumerate(agents)
            if not (entrants[role].from_factory or (self._has_factory and traits(agent).draws))
        }

    def blocks(self, deals: int, workers: Workers, on_moves: OnMoves) -> Iterator[Block]:
        """Workers play whole blocks where they can, and otherwise answer for the agents that search."""
        streams = new_streams(self._seed, deals)
        size = DEALS_A_FACTORYS_BLOCK if self._has_factory else DEALS_A_BLOCK
        blocks = enumerate(streams[start : start + size] for start in range(0, deals, size))
        quick = not any(own.draws or own.views_together for own in map(traits, self._lasting.values()))
        worth_it = self._has_factory or (quick and deals > (_BLOCKS_WORTH_A_WORKER - 1) * size)
        if workers.count > 1 and self._portable and worth_it:
            workers.prepare(self._arrive)
            for block in workers.map(Duel._play, blocks):
                on_moves(block.moves)
                yield block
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
        for number, own in blocks:
            yield self._play(number, own, helpers, on_moves)

    def _arrive(self) -> Self:
        """In a worker: import what the factories do, before a block seeds any generator."""
        self._agents(0)
        return self

    def _seeds(self, *key: int) -> list[int]:
        """One for each role, and one more. They are hashed, so that none tells of the deals."""
        seeds: list[int] = np.random.SeedSequence([self._seed, *key]).generate_state(PARTNER + 2).tolist()
        return seeds

    def _agents(self, block: int) -> list[Agent]:
        return [
            self._lasting[role] if role in self._lasting else each.make(self._seeds(2, block)[role])
            for role, each in enumerate(self._entrants)
        ]

    def _play(
        self,
        number: int,
        streams: Streams,
        helpers: dict[int, Workers] | None = None,
        on_moves: OnMoves = lambda _: None,
    ) -> Block:
        roles = np.tile(self._seatings, (len(streams), 1))  # by game and seat
        seats = np.tile(first_seats(self._options), len(streams))
        streams = np.repeat(streams, len(self._seatings))
        moves = 0
        with contextlib.ExitStack() as stack:
            if self._has_factory and self._portable:
                stack.enter_context(_global_generators_seeded(self._seeds(2, number)[-1]))
            agents = self._agents(number)
            if self._in_lock_step:
                batches = [RawBatch(self._options, streams)]
                steps = self._lock_step(batches[0], roles, agents, helpers or {})
            else:
                batches = [RawBatch(self._options, stream) for stream in streams[:, None]]
                steps = (self._alone(game, own, agents) for game, own in zip(batches, roles, strict=True))
            for count in steps:
                moves += count
                on_moves(count)
        firsts = np.arange(len(streams)), seats
        returns = np.concatenate([batch.returns() for batch in batches])[firsts]
        leads = np.concatenate([batch.leads() for batch in batches])[firsts]
        records = [record for batch in batches for record in batch.records()] if self._recorded else []
        names = [[self.names[role] for role in seating] for seating in self._seatings]
        return Block(returns, int(leads.sum()), as_lines(records, itertools.cycle(names)), moves)

    def _lock_step(
        self, games: RawBatch, roles: Ints, agents: list[Agent], helpers: dict[int, Workers]
    ) -> Iterator[int]:
        """Play all the games at once, and yield the number of moves in each answer."""
        # Flat, for speed: in each game, nobody's role for a turn of -1, and then the role in each seat.
        flat = np.pad(roles, ((0, 0), (1, 0)), constant_values=-1).ravel()
        seat_zero = np.arange(len(games)) * (1 + self._options.num_players) + 1
        actions, sizes = np.zeros(len(games), np.int64), [traits(agent).views_together for agent in agents]
        while (movers := flat.take(seat_zero + games.turn)).max() >= 0:
            for role, name in enumerate(self.names):
                (waiting,) = (movers == role).nonzero()
                if (size := sizes[role]) is None:
                    actions[waiting] = asking.choose(agents[role], name, games.view_rows(waiting))
                    yield len(waiting)
                    continue
                # The parts are the same wherever they are answered, so that every product rounds alike.
                parts = [waiting[start : start + size] for start in range(0, len(waiting), size)]
                asked = [(role, name, games.view_rows(part)) for part in parts]
                if role in helpers:
                    answers = helpers[role].map(_answer, asked)
                else:
                    answers = (_answer(agents, *each) for each in asked)
                for part, answer in zip(parts, answers, strict=True):
                    actions[part] = answer
                    yield len(part)
            games.step(actions)

    def _alone(self, game: RawBatch, roles: Ints, agents: list[Agent]) -> int:
        """Play a batch of one game to its end, and return the number of moves."""
        only, count = np.zeros(1, np.int64), 0
        while (seat := game.turn[0]) >= 0:
            view = game.view_rows(only)
            if read.num_moves(view[0]) == 0:
                # Every seat's comes first, so that an agent which resets itself never does so in mid-hand.
                players = [_player(agents[role], self.names[role]) for role in roles]
                states, streams, archive = game.lend()  # `game.step` would check each answer again
            step(states, players[seat](view), streams, archive, False, False)
            count += 1
        return count


def _answer(agents: list[Agent] | dict[int, Agent], role: int, name: str, views: Ints) -> Ints:
    return asking.choose(agents[role], name, views)


def _player(agent: Agent, name: str) -> Callable[[Ints], Ints]:
    player = asking.new_player(agent, name)
    return partial(asking.choose, agent if player is None else player, name, singly=not takes_many(agent))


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
