"""The agents that a run depends on: the one that it starts from, and its frozen partners and opponents."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from briscola_env.agents.registry import Spec, read_now
from briscola_env.agents.specs import parse_spec
from briscola_env.formats.inputs import opened


@dataclass(frozen=True)
class Source:
    """A spec with its file read once, so that it stays the same, and can go to other machines."""

    spec: Spec
    path: Path | None = None
    sha256: str = ""

    @classmethod
    def read(cls, spec: str) -> "Source":
        recipe = parse_spec(spec)
        return cls.of_file(read_now(recipe), recipe.path) if recipe.kind == "checkpoint" else cls(recipe)

    @classmethod
    def of_file(cls, spec: Spec, path: Path) -> "Source":
        with opened(path) as file:
            return cls(spec, path, hashlib.sha256(file.read()).hexdigest())


def without_folders(spec: str) -> str:
    """A spec that tells nothing of the machine that it was typed on."""
    return PureWindowsPath(spec).name if re.search(r"[/\\]", spec) else spec
