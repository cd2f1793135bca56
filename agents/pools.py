"""Pools of agents, as the environments, the arena and the trainer take them."""

import sys
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from briscola_env.agents.registry import Spec, name_of
from briscola_env.encoding.arrays import Ints
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import shown

PoolSpec: TypeAlias = Spec | Sequence[Spec] | Mapping[Spec, float]
"""One agent, a list of equally likely ones, or a dict of agents and their weights."""

SELF = "self"
"""In the trainer's pools, the learner."""


class Weighted:
    def __init__(self, specs: list[Spec], weights: list[float]) -> None:
        self.specs, self.weights = specs, weights
        running = np.cumsum(np.divide(weights, max(weights)))  # huge weights would overflow
        self._thresholds = running / running[-1]

    def draw(self, uniform: NDArray[np.float64]) -> Ints:
        """A place in the pool for each number from 0 up to 1."""
        places: Ints = self._thresholds.searchsorted(uniform, side="right")
        return places


def read_pool(
    pool: PoolSpec, called: str = "a pool", *, allow_self: bool = False, allow_zero: bool = False
) -> Weighted:
    """It loads no agent. Any spelling of "self" becomes `SELF`. Errors say `called` for the pool."""
    if isinstance(pool, Mapping):
        specs, weights = list(pool), list(pool.values())
    else:
        specs = list(pool) if isinstance(pool, Sequence) and not isinstance(pool, str) else [pool]
        weights = [1.0] * len(specs)
    specs = [SELF if isinstance(spec, str) and spec.strip().lower() == SELF else spec for spec in specs]
    for spec, weight in zip(specs, weights, strict=True):
        if spec is SELF and not allow_self:
            raise BriscolaError(f'only the trainer takes "self": in {called}, name the agent')
        if isinstance(weight, bool) or not isinstance(weight, Real):
            raise WrongTypeError(f"the weight of {name_of(spec)} must be a number, not {shown(weight)}")
        if not 0 <= weight <= sys.float_info.max or (weight == 0 and not allow_zero):
            bound = "at least 0" if allow_zero else "positive"
            raise BriscolaError(
                f"the weight of {name_of(spec)} must be finite and {bound}, not {shown(weight)}"
            )
    if not any(weights):
        fault = "has no weight above 0" if specs else "is empty"
        raise BriscolaError(f"{called} {fault}: it needs at least one agent")
    return Weighted(specs, [float(weight) for weight in weights])
