"""Writing a file so that it is whole, or as it was."""

import contextlib
import os
from pathlib import Path

from briscola_env.game.errors import BriscolaError


def write_atomically(path: Path, data: bytes) -> None:
    partial = path.parent / f".{path.name}.partial"
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise BriscolaError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
