"""Who sits at the training tables besides the learner: the members of its pools, the league among them."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch

from briscola_env.agents.arena.entrants import is_factory
from briscola_env.agents.base import Agent, traits
from briscola_env.agents.importing import import_named
from briscola_env.agents.pools import SELF
from briscola_env.agents.registry import Spec, check_table_size, load, name_of
from briscola_env.encoding.arrays import Ints
from briscola_env.engine.asking import Seats
from briscola_env.game import rules
from briscola_env.train.config import Config
from briscola_env.train.model import Actor, fill
from briscola_env.train.pools import LEAGUE, shares, weighted
from briscola_env.train.sources import Source
from briscola_env.train.variants import TRAINING

LEARNER = -1
SNAPSHOTS_KEPT = 4
SNAPSHOTS_PER_RUN = 20


@dataclass(frozen=True)
class FixedPlayers:
    """The agents that join a round, and do not learn."""

    agents: list[Seats]
    seated: Ints
    """By hand and seat, a place in `agents`, or `LEARNER`."""
    kind: int = 0
    """As the critic is told it: which rule-based player of the league they all are, or else 0."""

    def moves(self, rows: Ints, movers: Ints, views: Ints) -> Ints:
        """The action in each of these hands, or -1 where the learner is on turn."""
        actions, on_turn = np.full(len(rows), -1), self.seated[rows, movers]
        for place, agent in enumerate(self.agents):
            if (own := on_turn == place).any():
                actions[own] = agent.choose(rows[own], views[own])
        return actions


class Seating:
    """Draws each hand's opponent and partner from their pools."""

    def __init__(self, config: Config, actor: Actor, sources: Mapping[str, Source]) -> None:
        self._config, self._sources, self._game = config, sources, TRAINING[config.variant]
        self._opponents, self._partners = shares(config.opponent), shares(config.partner)
        # With no pool given, the league is one that takes any seats, a partner's too.
        if not (pools_given := bool(config.opponent or config.partner)):
            self._opponents = {LEAGUE: config.league_share, SELF: 1 - config.league_share}
        self._seatings = self._game.seatings(config.players, opponents_only=pools_given)
        self._names = [*sources, *({LEAGUE} & {*self._opponents, *self._partners})]
        self._lasting: dict[str, Agent] = {}
        for source in sources.values():  # now, since an import within a round might draw from its generators
            if is_factory(source.spec):
                import_named(name_of(source.spec), "agent")
        has_league = config.league_share or self._opponents.get(LEAGUE) or self._partners.get(LEAGUE)
        self.snapshots = [copy.deepcopy(actor) for _ in range(SNAPSHOTS_KEPT if has_league else 0)]

    def draw(self, done: float, rng: np.random.Generator) -> FixedPlayers:
        agents = [Seats(self._agent(name, int(rng.integers(2**32))), name) for name in self._sources]
        across = rng.choice(self._seatings, self._config.hands_per_round)
        seated = np.where(across, self._draw(self._opponents, rng)[:, None], LEARNER)
        if self._config.partner:
            learners = across.argmin(axis=1)
            seated[np.arange(len(seated)), rules.partner(learners)] = self._draw(self._partners, rng)
        if LEAGUE not in self._names:
            return FixedPlayers(agents, seated)
        agent, kind = self._from_the_league(done, rng)
        return FixedPlayers([*agents, Seats(agent, LEAGUE)], seated, 0 if agents else kind)

    def remember(self, actor: Actor, done_before: float, done: float, device: torch.device) -> None:
        """The league has the learner's actor as it was at the last few twentieths of the run."""
        taken = int(done * SNAPSHOTS_PER_RUN)
        if self.snapshots and taken > int(done_before * SNAPSHOTS_PER_RUN):
            fill(self.snapshots[(taken - 1) % SNAPSHOTS_KEPT], actor.state_dict(), device)

    def spec(self, name: str) -> Spec:
        """For the arena: a member of a pool as it was when the run began, or any built-in name."""
        if name in self._sources and name not in self._lasting:
            return self._sources[name].spec
        return self._lasting.get(name, name)

    def _draw(self, pool: dict[str, float], rng: np.random.Generator) -> Ints:
        places = np.array([LEARNER if name == SELF else self._names.index(name) for name in pool])
        hands = self._config.hands_per_round
        return places[weighted(pool).draw(rng.random(hands) if len(pool) > 1 else np.zeros(hands))]

    def _agent(self, name: str, seed: int) -> Agent:
        """One that may use its seed is made anew for each round, so that a run resumes exactly."""
        if name in self._lasting:
            return self._lasting[name]
        spec = self._sources[name].spec
        agent = check_table_size(load(spec, seed), self._config.players)
        if not (is_factory(spec) or traits(agent).draws or traits(agent).views_together):
            self._lasting[name] = agent
        return agent

    def _from_the_league(self, done: float, rng: np.random.Generator) -> tuple[Agent, int]:
        taken = self.snapshots[: int(done * SNAPSHOTS_PER_RUN)]
        if taken and rng.random() < 0.2:
            return taken[rng.integers(len(taken))].agent("a snapshot"), 0
        return self._game.rule_based_player(rng)
