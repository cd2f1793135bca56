"""The search for a move: the same sampled worlds for every action, played out in rounds."""

from collections.abc import Callable, Iterator

import numpy as np

from briscola_env.agents.search.evaluator import Evaluator
from briscola_env.agents.search.playout import play_out
from briscola_env.agents.search.settings import SearchSettings
from briscola_env.agents.search.styles import Styles
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.game import read

PLAYOUTS_AT_ONCE = 24_000  # which bounds their memory; at the default effort a round has fewer

Playouts = tuple[int, Ints]
"""An action, and the worlds in which to play it out."""
Task = Iterator[list[Playouts]]


class Search:
    """One move's search. Its methods yield the playouts that they need, and `run` plays them."""

    def __init__(
        self,
        settings: SearchSettings,
        view: Ints,
        logits: Floats,
        effort: int,
        sample: Callable[[int, int], Ints],
    ) -> None:
        """`sample` gives so many worlds, weighed by so many of each other seat's moves."""
        self._settings, self._plan = settings, settings.plan_for(view)
        self._logits, self._sample = logits, sample
        self._worlds: Ints | None = None
        self._rounds = [effort * multiple for multiple in self._plan.rounds]
        self.until_trick = read.tricks(view) + self._plan.tricks_ahead
        self.action = int(logits.argmax())
        """The network's choice, until `choose` finds evidence for another."""
        self.chances = {int(action): np.empty(0, np.float32) for action in np.flatnonzero(logits > -np.inf)}
        """For each legal action, the chance of winning in each world played so far."""

    def choose(self) -> Task:
        favourite, settings = self.action, self._settings
        liked = np.flatnonzero(self._logits > self._logits[favourite] - self._plan.widest_logit_gap)
        rivals = [int(action) for action in liked if action != favourite]
        for worlds in self._rounds:
            if not rivals:
                return
            yield self._missing([favourite, *rivals], worlds)
            rivals = [action for action in rivals if self._leads(action, favourite, -settings.hopeless)]
            proven = [action for action in rivals if self._leads(action, favourite, self._plan.evidence)]
            self.action = max(proven, key=lambda action: self.chances[action].mean(), default=favourite)
            others = {favourite, *rivals} - {self.action}
            if all(self._leads(self.action, other, settings.settled) for other in others):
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


def run(evaluator: Evaluator, styles: Styles, tasks: dict[Search, Task]) -> None:
    """Take searches through one of their methods, with the playouts of a round in few batches."""
    while asked := [(search, *wanted) for search, task in tasks.items() for wanted in next(task, [])]:
        for batch in _batches(asked):
            searches, actions, worlds = zip(*batch, strict=True)
            sizes = [len(part) for part in worlds]
            until_tricks = np.repeat([search.until_trick for search in searches], sizes)
            joined = np.concatenate(worlds)
            seats = read.turns(joined).copy()
            chances = play_out(evaluator, styles, joined, np.repeat(actions, sizes), until_tricks, seats)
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
