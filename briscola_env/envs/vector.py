"""The Gymnasium environments, many at once on the compiled engine."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from briscola_env.encoding.arrays import Flags, Ints, Masks
from briscola_env.envs.encoder import one_row
from briscola_env.envs.episodes import RESET_OPTIONS, SETTINGS, Episodes
from briscola_env.envs.learner import LearnersEnv
from briscola_env.envs.options import reset_options
from briscola_env.envs.render.modes import RENDER_METADATA
from briscola_env.formats.arrays import as_actions
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_choice, as_int, as_list, as_seed, shown

MAX_ENVS = 10_000_000

Infos = dict[str, Any]


class BriscolaVectorEnv(LearnersEnv, VectorEnv[Any, Any, Any]):
    """Briscola-v0 and Chiamata-v0. Row `i` plays exactly as a single one with the seed `seed + i` does."""

    def __init__(
        self, num_envs: int = 1, autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP, **options: Any
    ) -> None:
        self.num_envs = as_int(num_envs, "num_envs", 1, MAX_ENVS)
        self.autoreset_mode = _as_autoreset_mode(autoreset_mode)
        self._episodes = Episodes(self.num_envs, self._slots, options)
        self.metadata = {**RENDER_METADATA, "autoreset_mode": self.autoreset_mode}
        self.render_mode = self._episodes.render_mode
        self.single_observation_space = self._episodes.encoder.observation_space()
        self.single_action_space = spaces.Discrete(self._episodes.encoder.num_actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._users_attributes: dict[str, tuple[Any, ...]] = {}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Infos]:
        """Begin new episodes: in every row, or in those of the option "reset_mask"."""
        episodes, seeds = self._episodes, self._seeds(seed)
        given = reset_options(options, (*RESET_OPTIONS, "reset_mask"))
        start, chosen = episodes.start(given), self._reset_mask(given)
        rows = episodes.rows[chosen]
        if seeds:
            super().reset(seed=next(iter(seeds.values())))
            if self._seeded_by:  # the rows that are given no seed go on as they were
                self._seeded_by = self.np_random
        seeds = (
            dict(enumerate(self._new_seeds(self.np_random, None if seeds else self.np_random_seed))) | seeds
        )
        if seeds := {row: own for row, own in seeds.items() if chosen[row]}:
            episodes.seed(np.array(list(seeds)), list(seeds.values()))
        episodes.reset(rows, start)
        return self._observe(), self._infos(chosen)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, Infos]:
        """Play one action a row. An illegal one raises, naming its row, and changes no row."""
        episodes, actions = self._episodes, as_actions(actions, self.num_envs)
        finished, resets_now = episodes.over(), self.autoreset_mode is AutoresetMode.NEXT_STEP
        episodes.step(actions, ignore_finished=resets_now)
        if resets_now and finished.any():
            episodes.reset(episodes.rows[finished])
        rewards, terminated, final = episodes.rewards(), episodes.over(), {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and terminated.any():
            final = self._final_infos(terminated)
            episodes.reset(episodes.rows[terminated])
        return self._observe(), rewards, terminated, np.zeros(self.num_envs, np.bool_), self._infos() | final

    def action_masks(self) -> Masks:
        """A row of 1 for each legal action, and all ones where the episode is over."""
        return self._episodes.masks()

    def real_actions(self, actions: Any) -> Ints:
        """The real cards, exchanges or calls that legal actions, one a row, stand for now."""
        return self._episodes.real_actions(as_actions(actions, self.num_envs))

    def actions_of(self, agent: object) -> Ints:
        """What an agent would play in each learner's place, as actions for `step`; 0 in a finished row."""
        return self._episodes.actions_of(agent)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each row, what a single environment's method of this name returns, or its attribute."""
        by_row: dict[str, Callable[..., Iterable[Any]]] = {
            "action_masks": self.action_masks,
            "action_of": lambda agent: self.actions_of(agent).tolist(),
            "real_action": lambda action: self.real_actions([action] * self.num_envs).tolist(),
            "record": self._episodes.records,
            "render": self.render,
            "view": lambda: map(self._episodes.view, range(self.num_envs)),
        }
        if name in by_row:
            return tuple(by_row[name](*args, **kwargs))
        if name in self._users_attributes:
            values = self._users_attributes[name]
            return tuple(value(*args, **kwargs) if callable(value) else value for value in values)
        if name in ("reset", "step", "close"):
            raise BriscolaError(f"call the vector environment's own {name}()")
        shared = getattr(self, f"single_{name}" if name in ("observation_space", "action_space") else name)
        return (shared(*args, **kwargs) if callable(shared) else shared,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute to one value, or to a list or tuple of one for each row."""
        by_row = tuple(values) if isinstance(values, list | tuple) else (values,) * self.num_envs
        if len(by_row) != self.num_envs:
            raise BriscolaError(f"a list of values must have {self.num_envs} entries, not {len(by_row)}")
        if name in ("opponent", "partner", "np_random"):
            if any(value is not by_row[0] and value != by_row[0] for value in by_row):
                remedy = "" if name == "np_random" else f": give set_{name} a pool to draw from"
                raise BriscolaError(f"{name} is shared by all the games{remedy}")
            setattr(self, name, by_row[0])
        elif name in SETTINGS:
            raise BriscolaError(f"{name} is fixed when the environment is made")
        else:
            self._users_attributes[name] = by_row

    def render(self) -> tuple[Any, ...]:
        return tuple(self._episodes.render(row) for row in range(self.num_envs))

    def _observe(self) -> Any:
        if self.render_mode == "human":
            self.render()
        return self._episodes.observations()

    def _infos(self, present: Flags | None = None) -> Infos:
        """In Gymnasium's form, where "_key" says which rows have "key"."""
        values = self._episodes.infos()
        flags = np.ones(values.shape, np.bool_)
        if present is not None:
            values *= present
            flags &= present
        infos = {}
        for index, key in enumerate(self._episodes.info_keys):
            infos[key], infos[f"_{key}"] = values[index], flags[index]
        return infos

    def _final_infos(self, finished: Flags) -> Infos:
        rows = self._episodes.rows[finished]
        observations, by_row = self._episodes.observations(rows), np.full(self.num_envs, None, object)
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
        if not (self._episodes.ready or mask.all()):
            raise BriscolaError("no game is in play: reset every row before resetting some")
        return mask


class BriscolaSlotsVectorEnv(BriscolaVectorEnv):
    """BriscolaSlots-v0."""

    _slots = True


def _as_autoreset_mode(mode: object) -> AutoresetMode:
    if isinstance(mode, AutoresetMode):
        return mode
    return AutoresetMode(as_choice(mode, "autoreset_mode", tuple(m.value for m in AutoresetMode)))
