"""Importing what a user names as package.module:name."""

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from briscola_env.formats.errors import BriscolaError


def import_named(spec: str, what: str) -> Callable[..., Any]:
    """The function or class that "package.module:name" stands for. Errors call it `what`."""
    module_name, _, attribute = spec.partition(":")
    if not all(name.isidentifier() for name in [*module_name.split("."), attribute]):
        raise BriscolaError(f"the {what} must be given as package.module:name, not {spec!r}")
    # An installed command does not look in the working folder, where people keep their own code.
    folder = str(Path.cwd())
    sys.path.append(folder)
    try:
        module = importlib.import_module(module_name)
    except (ImportError, SyntaxError) as error:
        raise BriscolaError(f"cannot load the {what} {spec}: {error}") from None
    finally:
        del sys.path[len(sys.path) - 1 - sys.path[::-1].index(folder)]
    found: Callable[..., Any] | None = getattr(module, attribute, None)
    if not callable(found):
        raise BriscolaError(
            f"cannot load the {what} {spec}: {module_name} has no function or class {attribute}"
        )
    return found
