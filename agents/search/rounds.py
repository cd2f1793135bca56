"""The search for a move: the same sampled worlds for every action, played out in rounds."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from briscola_env.agents.search.evaluator import Evaluator
from briscola_env.agents.search.playout import play_out
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.game import read


class Plan(NamedTuple):
    from_card: int
    """It serves once this many cards lie in finished tricks."""
    rounds: tuple[int, ...]
    """The worlds played by the end of each round, as multiples of the effort."""
    tricks_ahead: int
    """Counting the one on the table. After them the critic values the world."""
    moves_explained: int
    """How many of each other seat's last moves weigh the worlds."""
    widest_logit_gap: float
    """An action that the network likes still less than its favourite is not considered."""
    evidence: float
    """The standard errors by which another action must beat the network's choice."""


ALL_TRICKS = 20
ALL_MOVES = 22  # of one seat: its cards, and both exchanges
# Early in a hand the network errs little and a long playout is mostly luck, so the search is small.
PLANS = {
    2: (
        Plan(0, (1, 2, 4), 1, moves_explained=2, widest_logit_gap=5, evidence=1.0),
        Plan(12, (1, 2, 4, 8), 3, ALL_MOVES, widest_logit_gap=14, evidence=1.0),
        Plan(20, (1, 2, 4, 8, 16), 3, ALL_MOVES, widest_logit_gap=14, evidence=0.75),
        Plan(24, (2, 4, 8, 16), ALL_TRICKS, ALL_MOVES, widest_logit_gap=20, evidence=0.5),
        Plan(28, (4, 8, 16), ALL_TRICKS, ALL_MOVES, widest_logit_gap=30, evidence=0.5),
    ),
    4: (
        Plan(0, (1, 2), 1, moves_explained=1, widest_logit_gap=0, evidence=2.0),
        Plan(12, (1, 2, 4), 1, moves_explained=2, widest_logit_gap=5, evidence=1.5),
        Plan(16, (1, 2, 4, 6), 2, ALL_MOVES, widest_logit_gap=9, evidence=1.25),
        Plan(20, (1, 2, 4, 8), 2, ALL_MOVES, widest_logit_gap=14, evidence=1.0),
        Plan(24, (2, 4, 8, 16), ALL_TRICKS, ALL_MOVES, widest_logit_gap=20, evidence=0.75),
        Plan(28, (4, 8, 16), ALL_TRICKS, ALL_MOVES, widest_logit_gap=40, evidence=0.75),
    ),
}
HOPELESS = 1.0  # the standard errors by which an action must trail to be dropped after a round
SETTLED = 3.5  # the standard errors by which one must lead all others to end the search
PLAYOUTS_AT_ONCE = 24_000  # which bounds their memory; at the default effort a round has fewer

Playouts = tuple[int, Ints]
"""An action, and the worlds in which to play it out."""
Task = Iterator[list[Playouts]]


class Search:
    """One move's search. Its methods yield the playouts that they need, and `run` plays them."""

    def __init__(self, view: Ints, logits: Floats, effort: int, sample: Callable[[int, int], Ints]) -> None:
        """`sample` gives so many worlds, weighed by so many of each other seat's moves."""
        self._plan, self._logits, self._sample = plan_for(view), logits, sample
        self._worlds: Ints | None = None
        self._rounds = [effort * multiple for multiple in self._plan.rounds]
        self.until_trick = read.tricks(view) + self._plan.tricks_ahead
        self.action = int(logits.argmax())
        """The network's choice, until `choose` finds evidence for another."""
        self.chances = {int(action): np.empty(0, np.float32) for action in np.flatnonzero(logits > -np.inf)}
        """For each legal action, the chance of winning in each world played so far."""

    def choose(self) -> Task:
        favourite = self.action
        liked = np.flatnonzero(self._logits > self._logits[favourite] - self._plan.widest_logit_gap)
        rivals = [int(action) for action in liked if action != favourite]
        for worlds in self._rounds:
            if not rivals:
                return
            yield self._missing([favourite, *rivals], worlds)
            rivals = [action for action in rivals if self._leads(action, favourite, -HOPELESS)]
            proven = [action for action in rivals if self._leads(action, favourite, self._plan.evidence)]
            self.action = max(proven, key=lambda action: self.chances[action].mean(), default=favourite)
            others = {favourite, *rivals} - {self.action}
            if all(self._leads(self.action, other, SETTLED) for other in others):
                return

    def value_every_action(self) -> Task:
        yield self._missing(list(self.chances), self._rounds[-1])

    def gain(self, action: int, over: int) -> tuple[float, float]:
        """How much better one action is than another, and the standard error of that."""
        differences = self.chances[action] - self.chances[over]
        return float(differences.mean()), float(differences.std() / len(differences) ** 0.5)

    def worlds(self) -> Ints:
        # Not a `cached_property`, whose one lock on Python 3.11 can be held when another thread forks.
        if self._worlds is None:
            self._worlds = self._sample(self._rounds[-1], self._plan.moves_explained)
        return self._worlds

    def _leads(self, action: int, other: int, errors: float) -> bool:
        gain, error = self.gain(action, other)
        return gain > errors * error

    def _missing(self, actions: list[int], worlds: int) -> list[Playouts]:
        return [(action, self.worlds()[len(self.chances[action]) : worlds]) for action in actions]


def plan_for(view: Ints) -> Plan:
    players = read.players(view)
    return [plan for plan in PLANS[players] if plan.from_card <= read.tricks(view) * players][-1]


def run(evaluator: Evaluator, tasks: dict[Search, Task]) -> None:
    """Take searches through one of their methods, with the playouts of a round in few batches."""
    while asked := [(search, *wanted) for search, task in tasks.items() for wanted in next(task, [])]:
        for batch in _batches(asked):
            searches, actions, worlds = zip(*batch, strict=True)
            sizes = [len(part) for part in worlds]
            until_tricks = np.repeat([search.until_trick for search in searches], sizes)
            chances = play_out(evaluator, np.concatenate(worlds), np.repeat(actions, sizes), until_tricks)
            parts = np.split(chances, np.cumsum(sizes))
            for search, action, part in zip(searches, actions, parts, strict=False):
                search.chances[action] = np.concatenate([search.chances[action], part])


def _batches(asked: list[tuple[Search, int, Ints]]) -> Iterator[list[tuple[Search, int, Ints]]]:
    batch: list[tuple[Search, int, Ints]] = []
    room = PLAYOUTS_AT_ONCE
    for search, action, worlds in asked:
        while len(worlds) > room:
            yield [*batch, (search, action, worlds[:room])]
            batch, worlds, room = [], worlds[room:], PLAYOUTS_AT_ONCE
        batch.append((search, action, worlds))
        room -= len(worlds)
    yield batch
