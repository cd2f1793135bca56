"""Reading an agent's spec: what it names, and with which options."""

import math
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from briscola_env.agents.networks.checkpoint import Checkpoint, CustomCheckpoint
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import shown, suggestion

BOTS = ("random", "greedy", "heuristic")
LEVELS = ("easy", "standard", "expert")
BUILT_IN = (*BOTS, *LEVELS)
MAX_EFFORT = 10_000

_IMPORT = re.compile(r"[^\W\d]\w*(\.[^\W\d]\w*)*:[^\W\d]\w*")
_VERSIONED = re.compile(rf"({'|'.join(BUILT_IN)})-v([0-9]{{1,9}})")
_OPTIONS = re.compile(r"\s*([-+0-9.]+\s*(,[^/\\]*)?|\w+\s*=[^/\\]*)")


@dataclass(frozen=True)
class Recipe:
    """A spec, read."""

    text: str
    """As it was typed."""
    kind: Literal["built-in", "checkpoint", "factory"]
    source: str
    """A bare name, a path, or "package.module:factory"."""
    version: int | None = None
    """None for a bare name."""
    effort: int | None = None
    temperature: float | None = None
    strength: float | None = None
    actor: str | None = None
    renamed_from: str | None = None
    contents: Checkpoint | CustomCheckpoint | None = field(default=None, compare=False, repr=False)
    """Of a checkpoint, once `registry.read_now` has read it."""

    @property
    def path(self) -> Path:
        """Of a checkpoint."""
        return Path(os.path.expanduser(self.source))  # noqa: PTH111 (it never raises)


def parse_spec(spec: str) -> Recipe:
    text = spec.strip()
    name, colon, rest = text.partition(":")
    name, options = name.strip().lower(), rest if colon else None
    if name != "expert" and _IMPORT.fullmatch(text):
        return Recipe(text, "factory", text)
    if name in BUILT_IN:
        return _built_in(text, name, None, options)
    if _is_file(text):
        return Recipe(text, "checkpoint", text)
    if versioned := _VERSIONED.fullmatch(name):
        return _built_in(text, versioned[1], int(versioned[2]), options)
    path, options = _path_and_options(text)
    if options is not None and _IMPORT.fullmatch(path) and not _is_file(path):
        raise BriscolaError(f"{path} is a factory, which takes no option such as {shown(options)}")
    if not (re.search(r"[/\\.]", path) or _is_file(path)):
        raise BriscolaError(f"unknown agent {shown(path)}; {suggestion(name, BUILT_IN)}")
    recipe = Recipe(text, "checkpoint", path, **_parse_options(options))
    if recipe.strength is not None:
        raise BriscolaError("only expert takes a strength, not a checkpoint's path")
    return recipe


def _built_in(text: str, name: str, version: int | None, options: str | None) -> Recipe:
    recipe = Recipe(text, "built-in", name, version, **_parse_options(options))
    if recipe.effort is not None and name != "expert":
        raise BriscolaError(f"only expert and a checkpoint's path take a search effort, not {name}")
    if recipe.strength is not None and name != "expert":
        raise BriscolaError(f"only expert takes a strength, not {name}")
    if recipe.temperature is not None and name in BOTS:
        raise BriscolaError(f"only a network takes a temperature, not {name}")
    if recipe.actor or recipe.renamed_from:
        raise BriscolaError(f"only a checkpoint's path takes an actor, not {name}")
    return recipe


def _is_file(text: str) -> bool:
    return os.path.isfile(os.path.expanduser(text))  # noqa: PTH111, PTH113 (these never raise)


def _path_and_options(text: str) -> tuple[str, str | None]:
    """A path may hold colons too, so the split after the longest name of an existing file comes first."""
    splits = [
        (text[: colon.start()].rstrip(), text[colon.end() :]) for colon in re.finditer(r":(?![/\\])", text)
    ]
    after_a_file = [split for split in reversed(splits) if _is_file(split[0])]
    before_options = [split for split in splits if _OPTIONS.fullmatch(split[1])]
    found = after_a_file + before_options
    return found[0] if found else (text, None)


def _parse_options(text: str | None) -> dict[str, Any]:
    readers = {
        "effort": _parse_effort,
        "temperature": _parse_temperature,
        "strength": _parse_strength,
        "actor": parse_class,
        "renamed_from": parse_class,
    }
    options: dict[str, Any] = {}
    for part in [] if text is None else text.split(","):
        key, value = part.split("=", 1) if "=" in part else ("effort", part)
        key = key.strip().lower()
        if key not in readers:
            raise BriscolaError(f"an agent has no option {shown(key)}; {suggestion(key, readers)}")
        if key in options:
            raise BriscolaError(f"the option {key} is given twice in {shown(text)}")
        options[key] = readers[key](value.strip())
    if options.get("effort") and "temperature" in options:
        raise BriscolaError("a temperature means no search, so it cannot go with an effort above 0")
    if "strength" in options and (options.get("effort") or "temperature" in options):
        raise BriscolaError("a strength cannot go with a temperature, or an effort above 0")
    return options


def _parse_effort(text: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,9}", text) and int(text) <= MAX_EFFORT):
        raise BriscolaError(f"the effort must be a whole number from 0 to {MAX_EFFORT}, not {shown(text)}")
    return int(text)


def _parse_temperature(text: str) -> float:
    if not 0 <= (temperature := _number(text)) < math.inf:
        raise BriscolaError(f"the temperature must be a number of at least 0, not {shown(text)}")
    return temperature


def _parse_strength(text: str) -> float:
    if not 0 <= (strength := _number(text)) <= 1:
        raise BriscolaError(f"the strength must be a number from 0 to 1, not {shown(text)}")
    return strength


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def parse_class(text: object) -> str:
    if not (isinstance(text, str) and _IMPORT.fullmatch(text.strip())):
        raise BriscolaError(f"an actor must be named as package.module:Class, not {shown(text)}")
    return text.strip()
