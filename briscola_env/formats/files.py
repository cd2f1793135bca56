"""Writing a file so that it is whole, or as it was."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from briscola_env.formats.errors import BriscolaError


def write_atomically(path: Path, data: bytes) -> None:
    """A file that is replaced keeps its permissions, and a link to it stays a link."""
    with staged(path, data):
        pass


@contextlib.contextmanager
def staged(path: Path, data: bytes) -> Iterator[None]:
    """Write the data beside the file now, and put it in the file's place if the block ends well."""
    target = Path(os.path.realpath(path))
    # A name of its own, so that two writers never fill the same partial file.
    partial = target.parent / f".{secrets.token_hex(8)}.partial"
    try:
        if path.exists() and not path.is_file():  # renaming would destroy a device or a pipe
            raise BriscolaError(f"cannot write {path}: it is not a regular file")
        with partial.open("xb") as file:
            with contextlib.suppress(OSError):  # the file is new, or its disk keeps no permissions
                shutil.copymode(target, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield
        partial.replace(target)
    except OSError as error:
        raise BriscolaError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
