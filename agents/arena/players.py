"""An agent in a duel: asked here, or in workers wherever that gives the same moves."""

import pickle
import warnings
from collections.abc import Callable
from functools import partial

import cloudpickle
import numpy as np

from briscola_env.agents.arena import state
from briscola_env.agents.arena.workers import CallFailedError, Workers
from briscola_env.agents.base import Agent, Seats, defines
from briscola_env.agents.bots.heuristics import GreedyAgent, HeuristicAgent, RandomAgent
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.networks.tempered import TemperedAgent
from briscola_env.agents.registry import Spec, load
from briscola_env.agents.search.expert import Expert
from briscola_env.encoding.arrays import Ints
from briscola_env.formats.errors import BriscolaError

# These answer sooner than a worker could be asked. The steady ones draw from no stream, so that
# whole blocks of hands can be played anywhere.
STEADY = (GreedyAgent, HeuristicAgent, NetworkAgent)
QUICK = (*STEADY, RandomAgent, TemperedAgent)
_VIEWS_A_PART = 8  # for an agent that is asked view by view
_STEPS_TO_REMEMBER = 10  # after which a memory shows; every duel has as many

seated: dict[int, "Player"] = {}
"""In a worker, the duel's players by their role."""


class Player:
    def __init__(
        self, spec: Spec, seed: int, name: str, on_moves: Callable[[int], object] | None = None
    ) -> None:
        self.agent, self.name = load(spec, seed), name
        self._spec, self._seed, self._on_moves = spec, seed, on_moves
        self._seats = Seats(self.agent, name)
        self._memory, self._steps = state.possible_memory(self.agent), 0
        self._part_size = _part_size(self.agent)
        self._workers: Workers | None = None
        self._role = 0
        self._asked: list[tuple[Ints, Ints]] = []  # of the workers, in this block
        self._state: dict[str, bytes] = {}  # in a worker, as it arrived

    def send_to(self, workers: Workers, role: int) -> None:
        """Seat a copy in each worker. An agent that cannot be pickled is made there from its spec."""
        try:
            try:
                packed = cloudpickle.dumps(self.agent)
                workers.each(partial(_seat, role, packed, self._seed, self.name))
            except Exception:
                if not isinstance(self._spec, str):
                    raise
                workers.each(partial(_seat, role, pickle.dumps(self._spec), self._seed, self.name))
        except Exception as error:
            raise BriscolaError(
                f"agent {self.name!r} cannot be sent to a worker ({error}): name it as "
                "package.module:factory, so that each worker makes its own, or use one job"
            ) from None
        self._workers, self._role = workers, role

    def new_block(self) -> None:
        self._asked.clear()

    def choose(self, games: Ints, views: Ints) -> Ints:
        if len(views) == 0:
            return np.empty(0, np.int64)
        if self._workers is None or type(self.agent) in QUICK:
            return self._choose_here(games, views)
        try:
            actions = self._choose_in(self._workers, games, views)
            if isinstance(self.agent, Expert):
                return actions
            changed = [key for keys in self._workers.each(partial(_changes, self._role)) for key in keys]
            if not changed:
                self._asked.append((games, views))
                return actions
            reason = f"it changes {changed[0]} as it plays, so the order of its moves may matter"
        except CallFailedError as error:
            reason = f"it failed in a worker ({error})"
        return self._come_home(games, views, reason)

    def _come_home(self, games: Ints, views: Ints, reason: str) -> Ints:
        """Go on in this process, whose copy of the agent is still as the workers' were before this step."""
        self._workers = None
        if defines(self.agent, "new_hand"):  # its players must live through their hands so far
            for earlier in self._asked:
                self._seats.choose(*earlier)
        actions = self._choose_here(games, views)  # an error is raised from here, as with one job
        warnings.warn(f"agent {self.name!r} plays on one core: {reason}", stacklevel=2)
        return actions

    def _choose_here(self, games: Ints, views: Ints) -> Ints:
        size, parts = self._part_size or len(views), []
        for start in range(0, len(views), size):
            parts.append(self._seats.choose(games[start : start + size], views[start : start + size]))
            self._count(parts[-1])
        self._steps += 1
        if self._steps == _STEPS_TO_REMEMBER:
            self._warn_of_memory()
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def _choose_in(self, workers: Workers, games: Ints, views: Ints) -> Ints:
        if isinstance(self.agent, Expert):  # the parts of one job, so that every product rounds alike
            parts, places = self._split(np.arange(len(views))), None
        else:  # a game stays with one worker, which has its players
            homes = games // 2 % workers.count
            parts = [part for home in np.unique(homes) for part in self._split(np.flatnonzero(homes == home))]
            places = [int(homes[part[0]]) for part in parts]
        calls = [partial(_choose, self._role, games[part], views[part]) for part in parts]
        actions = np.empty(len(views), np.int64)
        actions[np.concatenate(parts)] = np.concatenate(workers.map(calls, places, self._count))
        return actions

    def _split(self, indices: Ints) -> list[Ints]:
        size = self._part_size or len(indices)
        return [indices[start : start + size] for start in range(0, len(indices), size)]

    def _count(self, actions: Ints) -> None:
        if self._on_moves:
            self._on_moves(len(actions))

    def _warn_of_memory(self) -> None:
        if changed := state.changes(self._memory, state.possible_memory(self.agent)):
            warnings.warn(
                f"agent {self.name!r} changes {changed[0]} as it plays, but one object is asked about many "
                "hands at once. If it remembers the hand, give it new_hand(), returning a fresh player; "
                "if not, a new_hand() that returns None ends this warning",
                stacklevel=2,
            )


def _part_size(agent: Agent) -> int | None:
    """How many views to ask about between reports of progress; None for an agent that takes whole batches."""
    if isinstance(agent, Expert):
        return agent.views_together
    return None if defines(agent, "act_many") else _VIEWS_A_PART


# These three run in a worker.


def _seat(role: int, packed: bytes, seed: int, name: str) -> None:
    player = seated[role] = Player(pickle.loads(packed), seed, name)
    if not isinstance(player.agent, (Expert, *QUICK)):
        player._state = state.whole_state(player.agent)


def _choose(role: int, games: Ints, views: Ints) -> Ints:
    return seated[role]._seats.choose(games, views)


def _changes(role: int) -> list[str]:
    return state.changes(seated[role]._state, state.whole_state(seated[role].agent))
