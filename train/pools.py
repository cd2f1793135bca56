"""The settings `opponent` and `partner`: pools of agents, in a form that a run can store."""

import contextlib
import itertools
import json
import os
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, cast

from briscola_env.agents.base import Agent
from briscola_env.agents.pools import SELF, PoolSpec, Weighted, read_pool
from briscola_env.agents.registry import name_of
from briscola_env.engine.asking import is_agent
from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import shown
from briscola_env.train.sources import without_folders

PoolSetting: TypeAlias = str | list[str] | dict[str, float]
Objects: TypeAlias = dict[str, Agent]
"""The agents that came from Python as objects, by the names that stand for them in the settings."""

POOLS = OPPONENT, PARTNER = "opponent", "partner"
LEAGUE = "league"
YARDSTICK = "heuristic"


def checked_pool(value: Any, key: str, objects: Objects) -> PoolSetting:
    if value is None or (isinstance(value, str) and not value.strip()):
        return ""
    if isinstance(value, str) and value.strip()[0] + value.strip()[-1] in ("[]", "{}"):
        value = _from_text(value.strip(), key)
    if isinstance(value, Mapping) and any(isinstance(weight, Mapping) for weight in value.values()):
        raise BriscolaError(  # TOML reads a dot in a bare key as a table within a table
            f'in {key}, put a name with a dot in quotes, as in {{"old.safetensors" = 1}}'
        )
    pool = read_pool(value, key, allow_self=True)
    names = [_as_name(spec, key, objects) for spec in pool.specs]
    if isinstance(value, Mapping):
        return _totals(names, pool.weights)
    return names if isinstance(value, Sequence) and not isinstance(value, str) else names[0]


def shares(setting: PoolSetting) -> dict[str, float]:
    """Each member's share of the hands."""
    pool = read_pool(cast(PoolSpec, setting or SELF), allow_self=True)
    weights = [weight / max(pool.weights) for weight in pool.weights]
    return _totals(list(map(str, pool.specs)), [weight / sum(weights) for weight in weights])


def on_the_curve(setting: PoolSetting, key: str) -> dict[str, float]:
    """A score needs a fixed measure: the league changes, and the learner is always level with itself."""
    kept = {name: share for name, share in shares(setting).items() if (name, key) != (SELF, OPPONENT)}
    names = [YARDSTICK if name == LEAGUE else name for name in kept]
    return _totals(names, list(kept.values())) or {YARDSTICK: 1.0}


def weighted(pool: dict[str, float]) -> Weighted:
    return Weighted(list(pool), list(pool.values()))


def curves_table(opponent: PoolSetting, partner: PoolSetting) -> str:
    """As in "with easy against a pool of 3"."""

    def called(pool: dict[str, float]) -> str:
        return f"a pool of {len(pool)}" if len(pool) > 1 else name_of(without_folders(*pool))

    ally, rival = called(on_the_curve(partner, PARTNER)), called(on_the_curve(opponent, OPPONENT))
    return f"against {rival}" if ally == SELF else f"with {ally} against {rival}"


def is_object(name: str) -> bool:
    return name.startswith("<") and name.endswith(">")


def _from_text(text: str, key: str) -> Any:
    """As TOML or JSON has it. A shell may have taken the quotes from a list."""
    with contextlib.suppress(ValueError, RecursionError):
        return tomllib.loads(f"pool = {text}")["pool"]
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(text)
    if text[0] == "[" and not {'"', "'"} & set(text):
        return text[1:-1].split(",")
    raise BriscolaError(
        f'{key} must be written as ["easy", "heuristic"] or as {{"self" = 3, "easy" = 1}}, '
        f"with each name in quotes, not {shown(text)}"
    )


def _as_name(spec: Any, key: str, objects: Objects) -> str:
    if is_agent(spec):
        numbered = (f"<{name_of(spec)}#{number}>" for number in itertools.count(2))
        names = itertools.chain([f"<{name_of(spec)}>"], numbered)
        return next(name for name in names if objects.setdefault(name, spec) is spec)
    if not isinstance(spec, str | os.PathLike):
        raise WrongTypeError(f"{key} must be an agent, a list of them or their weights, not {shown(spec)}")
    name = str(os.fspath(spec)).strip()
    return LEAGUE if name.lower() == LEAGUE else name


def _totals(names: list[str], weights: list[float]) -> dict[str, float]:
    totals = dict.fromkeys(names, 0.0)
    for name, weight in zip(names, weights, strict=True):
        totals[name] += weight
    return totals
