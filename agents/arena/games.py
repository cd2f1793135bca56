"""Asking the agents through some of a duel's games, and what those come to."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.arena.records import as_line
from briscola_env.agents.arena.seatings import ROLES, first_seats
from briscola_env.agents.arena.variants import NO_PART, SCORINGS
from briscola_env.agents.arena.workers import Workers
from briscola_env.agents.base import Agent, takes_many, traits
from briscola_env.agents.registry import load
from briscola_env.encoding.arrays import Ints
from briscola_env.engine import asking
from briscola_env.engine.moves import step
from briscola_env.engine.raw import RawBatch
from briscola_env.engine.shuffle import Streams
from briscola_env.game import read
from briscola_env.game.cards import TOTAL_POINTS
from briscola_env.game.options import Options
from briscola_env.game.rules import NO_ACTION

ON_ILLEGAL = RAISE, FORFEIT, RANDOM = "raise", "forfeit", "random"

OUTCOME = np.dtype([("deal", "i4"), ("return", "i1"), ("part", "i1"), ("lead", "i2"), ("illegal", "i2", 3)])
"""Of one game, for the first agent. The bad answers are counted for each of `ROLES`."""


class Terms(NamedTuple):
    """What is the same in all the games of a duel."""

    options: Options
    names: list[str]
    """Of the first agent, the opponents' pool and the partners' pool, in that order."""
    roles: list[int]
    """For each of those, its place in `ROLES`."""
    seed: int
    on_illegal: str
    recorded: bool


class Finished(NamedTuple):
    outcomes: NDArray[Any]
    lines: bytes
    """The games' records, if they were asked for."""


class Games:
    """A game for each stream. `numbers` counts them through the duel.

    `seated` has, by game and seat, the agent's place among the names.
    """

    def __init__(self, terms: Terms, numbers: Ints, streams: Streams, seated: Ints) -> None:
        self._terms, self._numbers, self._seated = terms, numbers, seated
        self._batch, self._lenient = RawBatch(terms.options, streams), terms.on_illegal != RAISE
        self._illegal = np.zeros((len(streams), len(ROLES)), np.int16)
        self._forfeited = np.zeros(len(streams), np.bool_)
        self._replaced: dict[int, list[tuple[int, int]]] = {}  # by row, the numbers of a hand and its move

    def in_lock_step(self, agents: list[Agent], helpers: dict[int, Workers]) -> Iterator[int]:
        """Play all the games at once, and yield the number of moves in each answer."""
        games, sizes = self._batch, [traits(agent).views_together for agent in agents]
        # Flat, for speed: in each game, nobody for a turn of -1, and then the agent in each seat.
        padded = np.pad(self._seated, ((0, 0), (1, 0)), constant_values=-1)
        seat_zero, actions = np.arange(len(games)) * padded.shape[1] + 1, np.zeros(len(games), np.int64)
        while (movers := padded.take(seat_zero + games.turn)).max() >= 0:
            for place, name in enumerate(self._terms.names):
                (waiting,) = (movers == place).nonzero()
                if (size := sizes[place]) is None:
                    actions[waiting] = _answer(agents, place, name, games.view_rows(waiting), self._lenient)
                    yield len(waiting)
                    continue
                # The parts are the same wherever they are answered, so that every product rounds alike.
                parts = [waiting[start : start + size] for start in range(0, len(waiting), size)]
                asked = [(place, name, games.view_rows(part), self._lenient) for part in parts]
                if place in helpers:
                    answers: Iterator[Ints] = helpers[place].map(_answer, asked)
                else:
                    answers = (_answer(agents, *each) for each in asked)
                for part, answer in zip(parts, answers, strict=True):
                    actions[part] = answer
                    yield len(part)
            if self._lenient:
                for row in np.flatnonzero((actions < 0) & (movers >= 0)).tolist():
                    actions[row] = self._instead(row, movers[row])
                padded[self._forfeited] = -1
                self._step(np.flatnonzero(~self._forfeited), actions)
            else:
                games.step(actions)

    def alone(self, agents: list[Agent]) -> Iterator[int]:
        """Play the only game to its end, and then yield the number of moves."""
        game, seated, only, count = self._batch, self._seated[0], np.zeros(1, np.int64), 0
        while True:
            view = game.view_rows(only)
            seat = read.turn(row := view[0])
            if read.num_moves(row) == 0:
                # Every seat's comes first, so that an agent which resets itself never does so in mid-hand.
                players = [_player(agents[each], self._terms.names[each], self._lenient) for each in seated]
                states, streams, archive = game.lend()
            action = players[seat](view)
            if self._lenient and action[0] < 0:
                action[0] = self._instead(0, seated[seat])
                if self._forfeited[0]:
                    break
            count += 1
            _, over = step(states, action, streams, archive, False, False)
            if over[0]:
                break
        yield count

    def finished(self) -> Finished:
        """Those that are over or forfeited. A forfeit's record ends with the offender on turn."""
        games, options, scoring = self._batch, self._terms.options, SCORINGS[self._terms.options.variant]
        deals, seats = np.divmod(self._numbers, len(first_seats(options)))
        outcomes, firsts = np.empty(len(games), OUTCOME), (np.arange(len(games)), seats)
        outcomes["deal"], outcomes["illegal"] = deals, self._illegal
        outcomes["return"], outcomes["lead"] = games.returns()[firsts], games.leads()[firsts]
        outcomes["part"] = (
            list(map(scoring.part, games.states.tolist(), seats.tolist())) if scoring.part else NO_PART
        )
        for row in np.flatnonzero(self._forfeited):
            outcomes["return"][row] = paid = scoring.forfeit(games.states[row].tolist(), int(seats[row]))
            outcomes["lead"][row] = TOTAL_POINTS if paid > 0 else -TOTAL_POINTS
        ended = (games.turn < 0) | self._forfeited
        if not self._terms.recorded:
            return Finished(outcomes if ended.all() else outcomes[ended], b"")
        rows, names = np.flatnonzero(ended), self._terms.names
        lines = (
            as_line(record, [names[place] for place in self._seated[row]], self._replaced.get(row, []))
            for row, record in zip(rows.tolist(), games.take(rows).records(), strict=True)
        )
        return Finished(outcomes[ended], b"".join(lines))

    def _instead(self, row: int, place: int) -> int:
        """Count a bad answer, and return the action to take in its place."""
        self._illegal[row, self._terms.roles[place]] += 1
        if self._terms.on_illegal == FORFEIT:
            self._forfeited[row] = True
            return NO_ACTION
        hands = self._batch.take(np.array([row])).records()[0]["hands"]
        self._replaced.setdefault(row, []).append((len(hands) - 1, len(hands[-1]["moves"])))
        # By the game and the answer, so that it is the same however the games are shared out.
        key = [self._terms.seed, 3, int(self._numbers[row]), int(self._illegal[row].sum())]
        bot = load("random-v1", int(np.random.SeedSequence(key).generate_state(1)[0]))
        return int(asking.choose(bot, "random", self._batch.view_rows(np.array([row])))[0])

    def _step(self, rows: Ints, actions: Ints) -> None:
        """In these rows alone."""
        if len(rows):
            states, streams, archive = self._batch.lend()
            own = states[rows], streams[rows], archive[rows]
            step(own[0], actions[rows], own[1], own[2], False, False)
            states[rows], streams[rows], archive[rows] = own


def _answer(
    agents: list[Agent] | dict[int, Agent], place: int, name: str, views: Ints, lenient: bool
) -> Ints:
    return asking.choose(agents[place], name, views, lenient=lenient)


def _player(agent: Agent, name: str, lenient: bool) -> Callable[[Ints], Ints]:
    player = asking.new_player(agent, name)
    asked = agent if player is None else player
    return partial(asking.choose, asked, name, singly=not takes_many(agent), lenient=lenient)
