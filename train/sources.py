"""The agents that a run depends on: the one that it starts from, and its frozen partners and opponents."""

import contextlib
import hashlib
import os
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from briscola_env.agents.base import Agent
from briscola_env.agents.specs import Recipe, parse_spec
from briscola_env.formats.errors import BriscolaError


@dataclass(frozen=True)
class Source:
    """A spec with its file read once, so that it stays the same, and can go to other machines."""

    spec: Recipe | Agent
    path: Path | None = None
    contents: bytes = b""

    @classmethod
    def read(cls, spec: str) -> "Source":
        recipe = parse_spec(spec)
        if recipe.kind != "checkpoint":
            return cls(recipe)
        path = Path(os.path.expanduser(recipe.source))  # noqa: PTH111 (it never raises)
        try:
            return cls(recipe, path, path.read_bytes())
        except OSError as error:
            raise BriscolaError(f"cannot read the checkpoint {path}: {error.strerror}") from None

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.contents).hexdigest()

    @contextlib.contextmanager
    def as_it_was(self) -> Iterator[Recipe | Agent]:
        """A spec to load within the block."""
        if self.path is None or not isinstance(self.spec, Recipe):
            yield self.spec
            return
        with tempfile.TemporaryDirectory(prefix="briscola-") as folder:
            copy = Path(folder, self.path.name)
            copy.write_bytes(self.contents)
            yield replace(self.spec, source=str(copy))


def without_folders(spec: str) -> str:
    """A spec that tells nothing of the machine that it was typed on."""
    return PureWindowsPath(spec).name if re.search(r"[/\\]", spec) else spec
