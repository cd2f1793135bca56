"""The trainer's settings, from a TOML file and from flags."""

import contextlib
import json
import math
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_fields, as_int, read_text, shown, suggestion
from briscola_env.game.options import Options
from briscola_env.game.variants import CLASSIC, VARIANTS
from briscola_env.train.pools import POOLS, Objects, PoolSetting, checked_pool
from briscola_env.train.variants import TRAINING


def _within(default: Any, low: float, high: float) -> Any:
    return field(default=default, metadata={"low": low, "high": high})


def _one_of(*choices: str) -> Any:
    return field(default=choices[0], metadata={"choices": choices})


@dataclass(frozen=True)
class Config:
    """docs/training.md says what each setting does."""

    variant: str = _one_of(*VARIANTS)
    players: int = _within(2, 2, 5)
    decisions: int = _within(4_000_000, 1, 10**13)
    seed: int = _within(0, 0, 2**63 - 1)
    init: str = ""
    opponent: PoolSetting = ""
    partner: PoolSetting = ""
    actor: str = ""
    relabel_suits: bool | str = True
    width: int = _within(256, 8, 2048)
    depth: int = _within(2, 1, 16)
    hands_per_round: int = _within(256, 8, 16_384)
    minibatches: int = _within(4, 1, 256)
    learning_rate: float = _within(0.025, 0, 1)
    adam_learning_rate: float = _within(0.005, 0, 1)
    weight_decay: float = _within(0.05, 0, 1)
    clip: float = _within(0.2, 0, 10)
    trace_decay: float = _within(0.8, 0, 1)
    entropy_start: float = _within(0.012, 0, 1)
    entropy_end: float = _within(0.002, 0, 1)
    points_weight_start: float = _within(0.5, 0, 1)
    points_weight_end: float = _within(0.1, 0, 1)
    points_discount: float = _within(1.0, 0, 1)
    bid_temperature_start: float = _within(0.0, 0, 10)
    bid_temperature_end: float = _within(0.0, 0, 10)
    exchange_share: float = _within(0.25, 0, 1)
    league_share: float = _within(0.0, 0, 1)
    precision: str = _one_of("auto", "float32", "bfloat16")
    device: str = _one_of("cpu", "cuda")
    processes: int = _within(1, 1, 256)
    threads: int = _within(1, 1, 256)

    def __post_init__(self) -> None:
        options, game = Options(self.players, variant=self.variant), TRAINING[self.variant]
        if self.partner:
            options.check_for_partner()
        for key, why in game.UNUSED.items():
            if getattr(self, key):
                raise BriscolaError(f"{why}: leave out {' and '.join(game.UNUSED)}")
        if not all(getattr(self, key) for key in game.POSITIVE):
            raise BriscolaError(f"{' and '.join(game.POSITIVE)} must be above 0")

    def to_toml(self) -> str:
        return "".join(
            f"{key} = {json.dumps(value, ensure_ascii=False, separators=(', ', ' = '))}\n"
            for key, value in asdict(self).items()
        )


_FIELDS = {entry.name: entry for entry in fields(Config)}
_COUNT = re.compile(r"((?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9_]*[0-9])(?:\.[0-9]+)?(?:e[0-9]{1,2})?) ?([kmgb]?)")
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "b": 10**9}


def with_defaults(settings: dict[str, Any]) -> Config:
    return Config(**TRAINING[settings.get("variant", CLASSIC)].DEFAULTS | settings)


def fine_tuning(variant: str) -> dict[str, Any]:
    """What a run that starts from a checkpoint takes by default, so as not to unlearn it first."""
    usual = with_defaults({"variant": variant})
    return {
        "learning_rate": 0.001,
        "adam_learning_rate": 0.0003,
        "weight_decay": 0.0,
        "entropy_start": usual.entropy_end,
        "points_weight_start": usual.points_weight_end,
        "bid_temperature_start": usual.bid_temperature_end,
    }


def read_settings(path: Path) -> dict[str, Any]:
    text = read_text(path).replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
    if not text.strip():
        raise BriscolaError(f"{path} is empty: leave out --config to train with the defaults")
    try:
        return checked_settings(tomllib.loads(text), "it")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BriscolaError(f"{path} is not valid TOML: {error}") from None
    except ValueError as error:
        raise BriscolaError(f"{path}: {error}") from None


def checked_settings(
    settings: Mapping[str, Any], name: str, objects: Objects | None = None
) -> dict[str, Any]:
    """Settings with their right types. Numbers and pools may come as text, as they do from flags.

    An agent that is an object goes into `objects`.
    """
    known, objects = as_fields(settings, name, optional=list(_FIELDS)), {} if objects is None else objects
    checked = {key: _checked(key, value) for key, value in known.items() if key not in POOLS}
    checked |= {key: checked_pool(known[key], key, objects) for key in POOLS if key in known}
    Options.for_size(checked.get("players", Config.players))
    return checked


def _checked(key: str, value: Any) -> Any:
    kind, limits = _FIELDS[key].type, _FIELDS[key].metadata
    if isinstance(value, np.floating):
        value = float(str(value))  # `item` would make 0.20000000298 of a float32's 0.2
    elif isinstance(value, np.generic):
        value = value.item()
    if key == "relabel_suits":
        return _as_relabelling(value)
    if kind is int:
        return as_int(_as_count(value), key, limits["low"], limits["high"])
    if kind is float:
        with contextlib.suppress(ValueError):
            value = float(value) if isinstance(value, str) else value
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise WrongTypeError(f"{key} must be a number, not {shown(value)}")
        if not limits["low"] <= value <= limits["high"]:
            raise BriscolaError(f"{key} must be from {limits['low']} to {limits['high']}, not {shown(value)}")
        return float(value)
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if not isinstance(value, str):
        raise WrongTypeError(f"{key} must be text, not {shown(value)}")
    if "choices" not in limits:
        return value.strip()
    choice = value.strip().lower()
    if choice not in limits["choices"]:
        raise BriscolaError(f"{key} cannot be {shown(value)}; {suggestion(choice, limits['choices'])}")
    return choice


def _as_relabelling(value: Any) -> bool | str:
    word = str(value).strip().lower()
    if word not in ("true", "false", "trump"):
        raise BriscolaError(f'relabel_suits must be true, false or "trump", not {shown(value)}')
    return word if word == "trump" else word == "true"


def _as_count(value: Any) -> Any:
    """The integer that "4M", "1.5k", "4,000,000" or 4e6 stands for. Anything else is left as it is."""
    if isinstance(value, float) and math.isfinite(value) and value.is_integer():
        return int(value)
    if isinstance(value, str) and (found := _COUNT.fullmatch(value.strip().lower())):
        number = Decimal(found[1].replace(",", "").replace("_", "")) * _MULTIPLES[found[2]]
        return int(number) if number == int(number) else value
    return value
