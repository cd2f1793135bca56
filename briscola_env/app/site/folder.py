"""Writing a site into a folder, which may hold an earlier one and other people's files."""

import contextlib
import hashlib
import json
from pathlib import Path

from briscola_env.app.site.files import Files
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.files import write_atomically
from briscola_env.formats.inputs import as_int, read_json
from briscola_env.formats.versions import refuse_newer

LEDGER = "briscola-site.json"
"""It lists what was written, which alone may be replaced or removed."""
FORMAT, VERSION = "briscola-site", 1

Entries = set[tuple[str, str]]
"""Paths, each with the hash of its content."""


def write_site(folder: Path, files: Files) -> None:
    """If anything is in the way, nothing is written."""
    try:
        earlier, wanted = _read_ledger(folder), {(path, _hash(data)) for path, data in files.items()}
        for path in files:
            _check_way(folder, path, earlier | wanted)
        folder.mkdir(parents=True, exist_ok=True)
        _write_ledger(folder, earlier | wanted)  # first, so that a run that is cut short can be repeated
        for path, data in files.items():
            if not _holds(folder, path, wanted):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                write_atomically(folder / path, data)
        for path in {path for path, _ in earlier} - files.keys():
            if _holds(folder, path, earlier):
                _remove(folder, path)
        _write_ledger(folder, wanted)
    except OSError as error:
        raise BriscolaError(f"cannot write the site: {error.filename or folder}: {error.strerror}") from None


def _check_way(folder: Path, path: str, known: Entries) -> None:
    for part in (*Path(path).parents[:-1], Path(path)):
        found = folder / part
        fits = _holds(folder, path, known) if part == Path(path) else found.is_dir()
        if found.is_symlink() or (found.exists() and not fits):
            raise _in_the_way(found)


def _in_the_way(path: Path) -> BriscolaError:
    return BriscolaError(f"{path} is not as `briscola site` wrote it: move it away, or choose another folder")


def _holds(folder: Path, path: str, entries: Entries) -> bool:
    """Whether that is a file inside the folder, with a content that is listed for it."""
    file = folder.resolve() / path
    is_inside = file.resolve() == file and file.is_relative_to(folder.resolve())
    return is_inside and file.is_file() and (path, _hash(file.read_bytes())) in entries


def _remove(folder: Path, path: str) -> None:
    """With the folders that this leaves empty."""
    (folder / path).unlink()
    with contextlib.suppress(OSError):
        for parent in Path(path).parents[:-1]:
            (folder / parent).rmdir()


def _read_ledger(folder: Path) -> Entries:
    ledger = folder / LEDGER
    if not ledger.exists() and not ledger.is_symlink():
        return set()
    content = read_json(ledger) if ledger.is_file() and not ledger.is_symlink() else None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise _in_the_way(ledger)
    refuse_newer(str(ledger), as_int(content.get("version"), f"the version of {ledger}", 1), VERSION)
    try:
        return {(str(path), str(digest)) for path, digest in content["files"]}
    except (KeyError, TypeError, ValueError):
        raise _in_the_way(ledger) from None


def _write_ledger(folder: Path, entries: Entries) -> None:
    content = {"format": FORMAT, "version": VERSION, "files": sorted(entries)}
    write_atomically(folder / LEDGER, json.dumps(content).encode())


def _hash(data: bytes) -> str:
    """Git may turn the line ends of a site that it keeps, which is no change to it."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
