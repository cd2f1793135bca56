"""The search for a move: the same sampled worlds for every action, played out in rounds."""

from collections.abc import Iterator

import numpy as np

from briscola_env.agents.search.model import Model
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.game import read

PLAYOUTS_AT_ONCE = 24_000  # which bounds their memory; at the default effort a round has fewer
FULLY_VALUED = 11  # of the legal actions. Any more are bids far above the last, which get fewer worlds

Playouts = tuple[int, Ints]
"""An action, and the worlds in which to play it out."""
Task = Iterator[list[Playouts]]


class Search:
    """One move's search. Its methods yield the playouts that they need, and `run` plays them."""

    def __init__(self, model: Model, view: Ints, logits: Floats, effort: int, seed: int) -> None:
        self._model, self._view, self._logits, self._seed = model, view, logits, seed
        self._plan = model.settings.plan_for(view)
        self._worlds: Ints | None = None
        self._rounds = [effort * multiple for multiple in self._plan.rounds]
        self.until_trick = read.tricks(view) + self._plan.tricks_ahead
        self.action = int(logits.argmax())
        """The network's choice, until `choose` finds evidence for another."""
        self.results = {int(action): np.empty(0, np.float32) for action in np.flatnonzero(logits > -np.inf)}
        """For each legal action, its value in each world played so far."""

    def choose(self) -> Task:
        favourite, plan, settings = self.action, self._plan, self._model.settings
        by_liking = np.argsort(-self._logits, kind="stable")[1 : 1 + plan.most_rivals]
        least = self._logits[favourite] - plan.widest_logit_gap
        rivals = sorted(int(action) for action in by_liking if self._logits[action] > least)
        for worlds in self._rounds:
            if not rivals:
                return
            yield [self._missing(action, worlds) for action in (favourite, *rivals)]
            rivals = [
                each for each in rivals if self._leads(each, favourite, -settings.hopeless, plan.least_gain)
            ]
            proven = [each for each in rivals if self._leads(each, favourite, plan.evidence, plan.least_gain)]
            self.action = max(proven, key=lambda action: self.results[action].mean(), default=favourite)
            others = {favourite, *rivals} - {self.action}
            if all(self._leads(self.action, other, settings.settled) for other in others):
                return

    def value_every_action(self) -> Task:
        most, few = self._rounds[-1], max(2, self._rounds[0] // 2)
        yield [
            self._missing(action, most if place < FULLY_VALUED or action == self.action else few)
            for place, action in enumerate(self.results)
        ]

    def values(self) -> dict[int, float]:
        """The network's preference is evidence too, so a lead that did not overturn it counts as a tie."""
        best = float(self.results[self.action].mean())
        return {action: min(best, float(results.mean())) for action, results in self.results.items()}

    def margins(self) -> dict[int, float]:
        return {action: 1.96 * self._gain(action, self.action)[1] for action in self.results}

    def worlds(self) -> Ints:
        # Not a `cached_property`, whose one lock on Python 3.11 can be held when another thread forks.
        if self._worlds is None:
            self._worlds = self._model.worlds(self._view, read.turn(self._view), self._rounds[-1], self._seed)
        return self._worlds

    def _gain(self, action: int, over: int) -> tuple[float, float]:
        """How much better one action is than another, and the standard error of that."""
        differences = self.results[action] - self.results[over][: len(self.results[action])]
        return float(differences.mean()), float(differences.std() / len(differences) ** 0.5)

    def _leads(self, action: int, other: int, errors: float, beyond: float = 0) -> bool:
        gain, error = self._gain(action, other)
        return gain > errors * error + beyond

    def _missing(self, action: int, worlds: int) -> Playouts:
        return action, self.worlds()[len(self.results[action]) : worlds]


def run(model: Model, tasks: dict[Search, Task]) -> None:
    """Take searches through one of their methods, with the playouts of a round in few batches."""
    while asked := [(search, *wanted) for search, task in tasks.items() for wanted in next(task, [])]:
        for batch in _batches(asked):
            searches, actions, worlds = zip(*batch, strict=True)
            sizes = [len(part) for part in worlds]
            until_tricks = np.repeat([search.until_trick for search in searches], sizes)
            joined = np.concatenate(worlds)
            seats = read.turns(joined).copy()
            results = model.play_out(joined, np.repeat(actions, sizes), until_tricks, seats)
            parts = np.split(results, np.cumsum(sizes))
            for search, action, part in zip(searches, actions, parts, strict=False):
                search.results[action] = np.concatenate([search.results[action], part])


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
