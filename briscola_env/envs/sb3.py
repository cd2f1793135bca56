"""The vector environment as Stable-Baselines3 takes it. Importing this needs that library."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv

from briscola_env.envs.advance import INFO_KEYS
from briscola_env.envs.episodes import SETTINGS
from briscola_env.envs.render.modes import RENDER_METADATA
from briscola_env.envs.variants import kind_of
from briscola_env.envs.vector import BriscolaSlotsVectorEnv, BriscolaVectorEnv, Infos
from briscola_env.formats.errors import BriscolaError

__all__ = ["BriscolaVecEnv"]

Indices = int | Iterable[int] | None


class BriscolaVecEnv(VecEnv):  # type: ignore[misc]
    """`num_envs` games of one of our Gymnasium environments, with the options of `gymnasium.make`."""

    def __init__(self, env_id: str = "Briscola-v0", num_envs: int = 8, **options: Any) -> None:
        kind = kind_of(env_id)
        make = BriscolaSlotsVectorEnv if kind.slots else BriscolaVectorEnv
        self._env = make(num_envs, AutoresetMode.SAME_STEP, **kind.options | options)
        self._actions: Any = None
        super().__init__(
            self._env.num_envs, self._env.single_observation_space, self._env.single_action_space
        )
        self.metadata["render_fps"] = RENDER_METADATA["render_fps"]

    def reset(self) -> Any:
        if any(own is not self._options[0] and (own or self._options[0]) for own in self._options):
            raise BriscolaError("all the games share their reset options: give set_options one dict")
        observations, infos = self._env.reset(seed=self._seeds, options=self._options[0])
        self.reset_infos = _by_row(infos)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, Any, Any, list[Infos]]:
        observations, rewards, dones, _, infos = self._env.step(self._actions)
        by_row = _by_row(infos)
        if dones.any():
            final = _by_row(infos["final_info"])
            for row in np.flatnonzero(dones).tolist():
                self.reset_infos[row] = by_row[row]
                by_row[row] = {**final[row], "terminal_observation": infos["final_obs"][row]}
        for info in by_row:
            info["TimeLimit.truncated"] = False
        return observations, rewards.astype(np.float32), dones, by_row

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        shared = f"single_{attr_name}" if attr_name.endswith("_space") else attr_name
        return [getattr(self._env, shared)] * len(self._rows(indices))

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        self._require_all(indices, attr_name)
        if attr_name in SETTINGS:
            self._env.set_attr(attr_name, [value] * self.num_envs)
        else:
            setattr(self._env, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Indices = None, **kwargs: Any) -> list[Any]:
        """Call a method of the vector environment once, such as "action_masks" or "set_opponent"."""
        if method_name in ("action_masks", "action_of", "record", "render", "view"):
            by_row = self._env.call(method_name, *args, **kwargs)
            return [by_row[row] for row in self._rows(indices)]
        self._require_all(indices, method_name)
        return [getattr(self._env, method_name)(*args, **kwargs)] * self.num_envs

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False] * len(self._rows(indices))

    def actions_of(self, agent: object) -> Any:
        """What an agent would play in each learner's place, as actions for `step`."""
        return self._env.actions_of(agent)

    def get_images(self) -> Sequence[Any]:
        return self._env.render()

    def close(self) -> None:
        self._env.close()

    def _rows(self, indices: Indices) -> list[int]:
        return list(self._get_indices(indices))

    def _require_all(self, indices: Indices, name: str) -> None:
        if sorted(self._rows(indices)) != list(range(self.num_envs)):
            raise BriscolaError(f"{name} is shared by all the games, so it takes no indices")


def _by_row(infos: Infos) -> list[Infos]:
    columns = {key: infos[key].tolist() for key in INFO_KEYS if key in infos}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
