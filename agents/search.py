"""The search for one move: the same sampled worlds for every action, played out in rounds."""

import functools
from dataclasses import dataclass

import numpy as np

from briscola_env.agents.belief import sample_worlds
from briscola_env.agents.network import Network
from briscola_env.agents.playout import play_out
from briscola_env.game import rules
from briscola_env.game.batch import Floats, Ints
from briscola_env.game.shuffle import Streams


@dataclass(frozen=True)
class Plan:
    rounds: int
    tricks_ahead: int
    """Counting the one on the table. After them the critic values the world."""
    moves_explained: int
    """How many of each other seat's last moves weigh the worlds."""
    widest_logit_gap: float
    """An action that the network likes still less than its favourite is not considered."""


# Early in a hand the network errs little and a long playout is mostly luck, so the search is small.
EARLY = Plan(rounds=2, tricks_ahead=1, moves_explained=2, widest_logit_gap=5)
LATE = Plan(rounds=6, tricks_ahead=8, moves_explained=4, widest_logit_gap=14)
LATE_FROM_CARD = 24
EVIDENCE = 1.0  # the standard errors by which another action must beat the network's choice
HOPELESS = 1.0  # the standard errors by which one must trail to be dropped after a round


class Search:
    def __init__(self, actor: Network, critic: Network, view: Ints, effort: int, streams: Streams) -> None:
        """`effort` is the number of worlds in a round."""
        self._actor, self._critic, self._view = actor, critic, view
        self._effort, self._streams = effort, streams
        self._plan = LATE if view[rules.TRICKS] * view[rules.PLAYERS] >= LATE_FROM_CARD else EARLY
        self._played: dict[int, list[Floats]] = {}

    @functools.cached_property
    def _worlds(self) -> list[Ints]:
        number = self._plan.rounds * self._effort
        worlds = sample_worlds(self._actor, self._view, number, self._plan.moves_explained, self._streams)
        return np.split(worlds, self._plan.rounds)

    def chances(self, action: int, rounds: int | None = None) -> Floats:
        """The chance of winning after `action`, in each world of the first `rounds`, or of all."""
        played = self._played.setdefault(action, [])
        until_trick = self._view[rules.TRICKS] + self._plan.tricks_ahead
        for worlds in self._worlds[len(played) : rounds]:
            played.append(play_out(self._actor, self._critic, worlds, action, until_trick))
        return np.concatenate(played[:rounds])

    def gain(self, action: int, over: int, rounds: int | None = None) -> tuple[float, float]:
        """How much better one action is than another, and the standard error of that."""
        differences = self.chances(action, rounds) - self.chances(over, rounds)
        return float(differences.mean()), float(differences.std() / len(differences) ** 0.5)

    def best_action(self, logits: Floats) -> int:
        """The network's choice, unless the worlds give evidence for another."""
        favourite = int(logits.argmax())
        liked = np.flatnonzero(logits > logits[favourite] - self._plan.widest_logit_gap)
        rivals = [int(action) for action in liked if action != favourite]
        gains = {}
        for rounds in range(1, self._plan.rounds + 1):
            gains = {action: self.gain(action, favourite, rounds) for action in rivals}
            rivals = [action for action, (gain, error) in gains.items() if gain + HOPELESS * error > 0]
        proven = {action: gain - EVIDENCE * error for action, (gain, error) in gains.items()}
        best = max(proven, key=proven.__getitem__, default=favourite)
        return best if proven.get(best, 0) > 0 else favourite
