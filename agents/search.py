"""The search for one move: the same sampled worlds for every action, played out in rounds."""

import functools

import numpy as np

from briscola_env.agents.belief import sample_worlds
from briscola_env.agents.network import Network
from briscola_env.agents.playout import play_out
from briscola_env.game import rules
from briscola_env.game.batch import Floats, Ints
from briscola_env.game.shuffle import Streams

ROUNDS = 4
TRICKS_AHEAD = 3  # then the critic values the world
TRICKS_TO_THE_END = 5  # with no more than these to the last draw, hands are played out instead
WIDEST_LOGIT_GAP = 10.0  # an action that the network likes still less is not considered
EVIDENCE = 1.0  # the standard errors by which another action must beat the network's choice
HOPELESS = 1.0  # the standard errors by which one must trail to be dropped after a round


class Search:
    def __init__(self, actor: Network, critic: Network, view: Ints, effort: int, streams: Streams) -> None:
        """`effort` is the number of worlds in a round."""
        self._actor, self._critic, self._view = actor, critic, view
        self._effort, self._streams = effort, streams
        self._rounds: dict[int, list[Floats]] = {}
        to_last_draw = rules.stock_size(view) // view[rules.PLAYERS]
        self._until_trick = view[rules.TRICKS] + (TRICKS_AHEAD if to_last_draw > TRICKS_TO_THE_END else 99)

    @functools.cached_property
    def _worlds(self) -> list[Ints]:
        return np.split(sample_worlds(self._actor, self._view, ROUNDS * self._effort, self._streams), ROUNDS)

    def chances(self, action: int, rounds: int = ROUNDS) -> Floats:
        """The chance of winning after `action`, in each world of the first `rounds`."""
        played = self._rounds.setdefault(action, [])
        for worlds in self._worlds[len(played) : rounds]:
            played.append(play_out(self._actor, self._critic, worlds, action, self._until_trick))
        return np.concatenate(played[:rounds])

    def gain(self, action: int, over: int, rounds: int = ROUNDS) -> tuple[float, float]:
        """How much better one action is than another, and the standard error of that."""
        differences = self.chances(action, rounds) - self.chances(over, rounds)
        return float(differences.mean()), float(differences.std() / len(differences) ** 0.5)

    def best_action(self, logits: Floats) -> int:
        """The network's choice, unless the worlds give evidence for another."""
        favourite = int(logits.argmax())
        rivals = [int(action) for action in np.flatnonzero(logits > logits[favourite] - WIDEST_LOGIT_GAP)]
        rivals.remove(favourite)
        gains = {}
        for rounds in range(1, ROUNDS + 1):
            gains = {action: self.gain(action, favourite, rounds) for action in rivals}
            rivals = [action for action, (gain, error) in gains.items() if gain + HOPELESS * error > 0]
        proven = {action: gain - EVIDENCE * error for action, (gain, error) in gains.items()}
        best = max(proven, key=proven.__getitem__, default=favourite)
        return best if proven.get(best, 0) > 0 else favourite
