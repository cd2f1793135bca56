"""The Gymnasium environments, many at once on the compiled engine."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from briscola_env.engine.batch import Ints
from briscola_env.envs import episode
from briscola_env.envs.advance import INFO_KEYS
from briscola_env.envs.encoder import Masks, as_actions, one_row
from briscola_env.envs.pool import PoolSpec
from briscola_env.envs.render.modes import RENDER_METADATA
from briscola_env.envs.tables import RESET_OPTIONS, Tables
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_int, as_list, as_seed, shown

Flags = NDArray[np.bool_]
Infos = dict[str, Any]


class BriscolaVectorEnv(VectorEnv[Any, Any, Any]):
    """Briscola-v0. Row `i` plays exactly as a single environment with the seed `seed + i` does."""

    _slots: ClassVar[bool] = False

    def __init__(
        self, num_envs: int = 1, autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP, **options: Any
    ) -> None:
        self.num_envs = as_int(num_envs, "num_envs", 1)
        self.autoreset_mode = _as_autoreset_mode(autoreset_mode)
        self._tables = Tables(self.num_envs, self._slots, options)
        self.metadata = {**RENDER_METADATA, "autoreset_mode": self.autoreset_mode}
        self.render_mode = self._tables.render_mode
        self.single_observation_space = self._tables.encoder.observation_space()
        self.single_action_space = spaces.Discrete(self._tables.encoder.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Infos]:
        """Begin new episodes: in every row, or in those of the option "reset_mask"."""
        tables, seeds = self._tables, self._seeds(seed)
        given = episode.reset_options(options, (*RESET_OPTIONS, "reset_mask"))
        start, chosen = tables.start(given), self._reset_mask(given)
        rows = tables.rows[chosen]
        if seeds:
            super().reset(seed=next(iter(seeds.values())))
        if not tables.seeded:
            seeds = {**dict(enumerate(self.np_random.integers(2**63, size=self.num_envs).tolist())), **seeds}
        if seeds := {row: own for row, own in seeds.items() if chosen[row]}:
            tables.seed(np.array(list(seeds)), list(seeds.values()))
        tables.reset(rows, start)
        return self._observe(), self._infos(chosen)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, Infos]:
        """Play one action a row. An illegal one raises, naming its row, and changes no row."""
        tables, actions = self._tables, as_actions(actions, self.num_envs)
        if self.autoreset_mode is AutoresetMode.NEXT_STEP and (finished := tables.over()).any():
            tables.step(tables.rows[~finished], actions[~finished])
            tables.reset(tables.rows[finished])
        else:
            tables.step(tables.rows, actions)
        rewards, terminated, final = tables.rewards(), tables.over(), {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and terminated.any():
            final = self._final_infos(terminated)
            tables.reset(tables.rows[terminated])
        return self._observe(), rewards, terminated, np.zeros(self.num_envs, np.bool_), self._infos() | final

    def action_masks(self) -> Masks:
        """A row of 1 for each legal action, and all ones where the episode is over."""
        return self._tables.masks()

    def real_actions(self, actions: Any) -> Ints:
        """The real cards or exchanges that legal actions, one a row, stand for now."""
        return self._tables.real_actions(self._tables.rows, as_actions(actions, self.num_envs))

    def set_opponent(self, opponent: PoolSpec) -> None:
        """Play against this agent or pool from each row's next episode on."""
        self._tables.opponents.replace(opponent)

    def set_partner(self, partner: PoolSpec) -> None:
        """Play with this agent or pool from each row's next episode on."""
        self._tables.set_partner(partner)

    def render(self) -> tuple[Any, ...]:
        return tuple(self._tables.render(row) for row in range(self.num_envs))

    def _observe(self) -> Any:
        if self.render_mode == "human":
            self.render()
        return self._tables.observations()

    def _infos(self, present: Flags | None = None) -> Infos:
        """In Gymnasium's form, where "_key" says which rows have "key"."""
        values = self._tables.infos()
        flags = np.ones(values.shape, np.bool_)
        if present is not None:
            values *= present
            flags &= present
        infos = {}
        for index, key in enumerate(INFO_KEYS):
            infos[key], infos[f"_{key}"] = values[index], flags[index]
        return infos

    def _final_infos(self, finished: Flags) -> Infos:
        rows = self._tables.rows[finished]
        observations, by_row = self._tables.observations_of(rows), np.full(self.num_envs, None, object)
        for index, row in enumerate(rows.tolist()):
            by_row[row] = one_row(observations, index)
        return {
            "final_obs": by_row,
            "_final_obs": finished.copy(),
            "final_info": self._infos(finished),
            "_final_info": finished.copy(),
        }

    def _seeds(self, seed: object) -> dict[int, int]:
        """The seed of each row that is given one."""
        if seed is None:
            return {}
        if not (isinstance(seed, list | tuple) or np.ndim(seed)):  # type: ignore[arg-type]
            first = as_int(seed, "seed", 0)
            return dict(enumerate(range(first, first + self.num_envs)))
        seeds = [as_seed(own) for own in as_list(seed, "seed", self.num_envs)]
        if len(seeds) != self.num_envs:
            raise BriscolaError(f"a list of seeds must have {self.num_envs} entries, not {len(seeds)}")
        return {row: own for row, own in enumerate(seeds) if own is not None}

    def _reset_mask(self, options: Mapping[str, Any]) -> Flags:
        mask = options.get("reset_mask", np.ones(self.num_envs, np.bool_))
        if not isinstance(mask, np.ndarray) or mask.dtype != np.bool_:
            raise WrongTypeError(f"reset_mask must be a NumPy array of bool, not {shown(mask)}")
        if mask.shape != (self.num_envs,):
            raise BriscolaError(f"reset_mask must have the shape ({self.num_envs},), not {mask.shape}")
        if not (self._tables.ready or mask.all()):
            raise BriscolaError("no game is in play: reset every row before resetting some")
        return mask


class BriscolaSlotsVectorEnv(BriscolaVectorEnv):
    """BriscolaSlots-v0."""

    _slots = True


def _as_autoreset_mode(mode: object) -> AutoresetMode:
    if isinstance(mode, AutoresetMode):
        return mode
    return AutoresetMode(episode.as_choice(mode, "autoreset_mode", tuple(m.value for m in AutoresetMode)))
