"""What the single and the vector Gymnasium environments have in common."""

from typing import ClassVar

import numpy as np

from briscola_env.agents.pools import PoolSpec
from briscola_env.envs.episodes import Episodes


class LearnersEnv:
    _slots: ClassVar[bool] = False
    _episodes: Episodes
    _seeded_by: np.random.Generator | None = None
    """The `np_random` that the games last took their seeds from. A user may set another at any time."""

    def set_opponent(self, opponent: PoolSpec) -> None:
        """Play against this agent or pool from each game's next episode on."""
        self._episodes.seating.opponents.replace(opponent)

    def set_partner(self, partner: PoolSpec) -> None:
        """Play with this agent or pool from each game's next episode on."""
        self._episodes.seating.set_partner(partner)

    # Properties, because libraries' `set_attr` would otherwise seem to work and change nothing.
    @property
    def opponent(self) -> PoolSpec:
        return self._episodes.seating.opponents.specs

    @opponent.setter
    def opponent(self, opponent: PoolSpec) -> None:
        self.set_opponent(opponent)

    @property
    def partner(self) -> PoolSpec | None:
        partners = self._episodes.seating.partners
        return None if partners is None else partners.specs

    @partner.setter
    def partner(self, partner: PoolSpec) -> None:
        self.set_partner(partner)

    def _new_seeds(self, generator: np.random.Generator, its_seed: int | None) -> list[int]:
        """A seed for each game if `np_random` is new, such that `np_random_seed` replays them."""
        is_new, self._seeded_by = generator is not self._seeded_by, generator
        games = len(self._episodes.rows) if is_new else 0
        if its_seed is None or its_seed < 0:  # -1 is Gymnasium's mark for a generator that the user set
            drawn: list[int] = generator.integers(2**63, size=games).tolist()
            return drawn
        return list(range(its_seed, its_seed + games))
