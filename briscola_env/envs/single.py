"""The Gymnasium environments: one learner, and agents in the other seats."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from briscola_env.encoding.arrays import Ints, Masks
from briscola_env.envs.encoder import one_row
from briscola_env.envs.episodes import RESET_OPTIONS, Episodes
from briscola_env.envs.learner import LearnersEnv
from briscola_env.envs.options import reset_options
from briscola_env.envs.render.modes import RENDER_METADATA
from briscola_env.formats.errors import BriscolaError, IllegalActionError
from briscola_env.formats.inputs import as_int, as_seed, shown
from briscola_env.game.view import View


class BriscolaEnv(LearnersEnv, gymnasium.Env[Any, Any]):
    """Briscola-v0 and Chiamata-v0: a Dict observation with a mask. `episodes.Settings` lists the options."""

    metadata = RENDER_METADATA

    def __init__(self, **options: Any) -> None:
        self._episodes = Episodes(1, self._slots, options)
        self.metadata = dict(RENDER_METADATA)  # Gymnasium's vector environments write into it
        self.render_mode = self._episodes.render_mode
        self.observation_space = self._episodes.encoder.observation_space()
        self.action_space = spaces.Discrete(self._episodes.encoder.num_actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begin an episode. The options "deck", "dealer" and "seat" fix what is otherwise drawn."""
        episodes, seed = self._episodes, as_seed(seed)
        start = episodes.start(reset_options(options, RESET_OPTIONS))
        super().reset(seed=seed)
        if seeds := self._new_seeds(self.np_random, self.np_random_seed):
            episodes.seed(episodes.rows, seeds)
        episodes.reset(episodes.rows, start)
        return self._report()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play an action and the others' replies. An illegal action raises and changes nothing."""
        episodes = self._episodes
        episodes.step(_as_batch(action))
        observation, info = self._report()
        return observation, episodes.rewards().item(), episodes.over().item(), False, info

    def action_masks(self) -> Masks:
        """1 for each legal action, and all ones once the episode is over."""
        mask: Masks = self._episodes.masks()[0]
        return mask

    def real_action(self, action: int) -> int:
        """The real card, exchange or call that a legal action stands for now."""
        return int(self._episodes.real_actions(_as_batch(action))[0])

    def action_of(self, agent: object) -> int:
        """What an agent would play in the learner's place, as an action for `step`."""
        if self._episodes.over().item():
            raise BriscolaError("no agent is on turn: the episode is over, so call reset()")
        return int(self._episodes.actions_of(agent)[0])

    def view(self) -> View:
        """All that the learner may know of the current hand, in real cards."""
        return self._episodes.view(0)

    def record(self) -> dict[str, Any]:
        """The episode so far, as JSON data for `briscola_env.replay`. It holds every hidden card."""
        return self._episodes.records()[0]

    def render(self) -> Any:
        return self._episodes.render(0)

    def _report(self) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = dict(zip(self._episodes.info_keys, self._episodes.infos().ravel().tolist(), strict=True))
        return one_row(self._episodes.observations(), 0), info


class BriscolaSlotsEnv(BriscolaEnv):
    """BriscolaSlots-v0: a flat observation, and three actions that are always legal."""

    _slots = True


def _as_batch(action: object) -> Ints:
    try:
        return np.array([as_int(action, "an action")], np.int64)
    except OverflowError:
        raise IllegalActionError(f"there is no action {shown(action)}") from None
