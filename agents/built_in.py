"""What the package's own agents can be asked, beyond a move."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.base import Agent, ArrayAgent
from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.search.analysis import Analysis
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.asking import choose_afresh
from briscola_env.formats.errors import BriscolaError
from briscola_env.game.variants import game_of
from briscola_env.game.view import View


class BuiltInAgent(ArrayAgent):
    """A bot, a level or a checkpoint. What it cannot answer, it refuses with the remedy."""

    name: str
    can_analyse: bool = False

    def chances(self, views: Ints) -> NDArray[np.float64]:
        """For each view, the chance that it takes each action."""
        return np.eye(game_of(views[0]).NUM_ACTIONS)[self.act_rows(views)]

    def checkpoint(self, players: int | None = None) -> Checkpoint:
        """Its network for a table size; by default, for the smallest that it plays."""
        raise BriscolaError(f"{self._called} has no network: name a level or a checkpoint's path")

    def logits(self, views: Ints) -> Floats:
        """Its network's, by real action; -inf where illegal."""
        raise BriscolaError(f"{self._called} does not play by one network's logits")

    def analyse(self, view: View) -> Analysis:
        raise self._no_search()

    def analyse_many(self, views: Sequence[View]) -> list[Analysis]:
        return [self.analyse(view) for view in views]

    def outlook(self, views: Sequence[View], worlds: int) -> Floats:
        """For each view of one table, on turn or not, what its seat can expect of the unfinished hand.

        It is the mean over evenly drawn worlds, in which the network plays every seat as far as a
        search would look.
        """
        raise self._no_search()

    def _no_search(self) -> BriscolaError:
        return BriscolaError(
            f"{self._called} does not search, so it has no analysis to give: "
            'load "expert", or a checkpoint with an effort, as in "PATH:64"'
        )

    @property
    def _called(self) -> str:
        return self.pinned or getattr(self, "name", type(self).__name__)


def drawn(chances: NDArray[np.float64], rng: np.random.Generator) -> Ints:
    """An action from each row of chances."""
    running = chances.cumsum(axis=1)
    actions: Ints = (running > rng.random((len(chances), 1)) * running[:, -1:]).argmax(axis=1)
    return actions


class _Adapted(BuiltInAgent):
    draws = True  # for all that we know

    def __init__(self, agent: Agent, name: str) -> None:
        self._agent, self.name = agent, name

    def act_rows(self, views: Ints) -> Ints:
        return choose_afresh(self._agent, self.name, views)


def as_built_in(agent: Agent, name: str) -> BuiltInAgent:
    """A user's agent can then be asked the same. Its one move stands for its chances."""
    return agent if isinstance(agent, BuiltInAgent) else _Adapted(agent, name)
