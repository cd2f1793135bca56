"""The Gymnasium environments: one learner, and agents in the other seats."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces

from briscola_env.engine.batch import Ints
from briscola_env.envs import episode
from briscola_env.envs.advance import INFO_KEYS
from briscola_env.envs.encoder import Masks, one_row
from briscola_env.envs.pool import PoolSpec
from briscola_env.envs.render.modes import RENDER_METADATA
from briscola_env.envs.tables import RESET_OPTIONS, Tables
from briscola_env.formats.errors import IllegalActionError
from briscola_env.formats.inputs import as_int, as_seed, shown
from briscola_env.game.view import View


class BriscolaEnv(gymnasium.Env[Any, Any]):
    """Briscola-v0: a Dict observation with a mask, and 42 actions. `tables.Settings` lists the options."""

    metadata = RENDER_METADATA
    _slots: ClassVar[bool] = False

    def __init__(self, **options: Any) -> None:
        self._tables = Tables(1, self._slots, options)
        self.metadata = dict(RENDER_METADATA)  # Gymnasium's vector environments write into it
        self.render_mode = self._tables.render_mode
        self.observation_space = self._tables.encoder.observation_space()
        self.action_space = spaces.Discrete(self._tables.encoder.num_actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begin an episode. The options "deck", "dealer" and "seat" fix what is otherwise drawn."""
        tables, seed = self._tables, as_seed(seed)
        start = tables.start(episode.reset_options(options, RESET_OPTIONS))
        super().reset(seed=seed)
        if seed is not None or not tables.seeded:
            tables.seed(tables.rows, [int(self.np_random.integers(2**63)) if seed is None else seed])
        tables.reset(tables.rows, start)
        return self._report()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play an action and the others' replies. An illegal action raises and changes nothing."""
        tables = self._tables
        tables.step(tables.rows, _as_batch(action))
        observation, info = self._report()
        return observation, tables.rewards().item(), tables.over().item(), False, info

    def action_masks(self) -> Masks:
        """1 for each legal action, and all ones once the episode is over."""
        mask: Masks = self._tables.masks()[0]
        return mask

    def real_action(self, action: int) -> int:
        """The real card or exchange that a legal action stands for now."""
        return int(self._tables.real_actions(self._tables.rows, _as_batch(action))[0])

    def view(self) -> View:
        """All that the learner may know of the current hand, in real cards."""
        return self._tables.view(0)

    def set_opponent(self, opponent: PoolSpec) -> None:
        """Play against this agent or pool from the next episode on."""
        self._tables.opponents.replace(opponent)

    def set_partner(self, partner: PoolSpec) -> None:
        """Play with this agent or pool from the next episode on."""
        self._tables.set_partner(partner)

    def render(self) -> Any:
        return self._tables.render(0)

    def _report(self) -> tuple[Any, dict[str, Any]]:
        tables = self._tables
        if self.render_mode == "human":
            self.render()
        info = dict(zip(INFO_KEYS, tables.infos().ravel().tolist(), strict=True))
        return one_row(tables.observations_of(tables.rows), 0), info


class BriscolaSlotsEnv(BriscolaEnv):
    """BriscolaSlots-v0: a flat observation, and three actions that are always legal."""

    _slots = True


def _as_batch(action: object) -> Ints:
    try:
        return np.array([as_int(action, "an action")], np.int64)
    except OverflowError:
        raise IllegalActionError(f"there is no action {shown(action)}") from None
