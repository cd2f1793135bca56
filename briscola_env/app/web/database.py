"""The SQLite file: who may open it, and who waits for whom."""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.schema import migrate
from briscola_env.formats.errors import BriscolaError

FILE_NAME = "matches.sqlite3"
LOCK_PATIENCE = 1.0  # seconds that a request waits for another program's lock


class _Write(NamedTuple):
    statements: Callable[[sqlite3.Connection], object]
    asked_at: float
    refusal: Future[Exception | None]


class Database:
    """Safe to use from several threads. Reading has a connection of its own, and waits for no writer."""

    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        with ExitStack() as held:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                # A server keeps friends' tables in memory, and so would write over another's changes.
                held.enter_context(FileLock(folder / "server.lock", timeout=0, thread_local=False))
                if not path.exists():
                    path.touch(mode=0o600)  # it holds the decks of hands in play
                self._writer = held.enter_context(closing(_connect(path)))
                self._reader = held.enter_context(closing(_connect(path)))
            except Timeout:
                raise BriscolaError(
                    f"another server keeps its matches in {folder}: stop it, or give this one another --data"
                ) from None
            except (OSError, sqlite3.Error) as error:
                reason = "it is not a folder" if folder.is_file() else getattr(error, "strerror", error)
                raise BriscolaError(f"cannot keep matches in {folder}: {reason}") from None
            try:
                # A commit waits for the disk. macOS needs both.
                self._writer.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
                migrate(self._writer)
            except (sqlite3.Error, BriscolaError) as error:
                raise BriscolaError(f"cannot use {path}: {error}") from None
            self._writing = held.enter_context(ThreadPoolExecutor(1, "database"))
            self._held = held.pop_all()
        self._reading = threading.Lock()
        self._waiting: deque[_Write] = deque()

    def close(self) -> None:
        """Closing moves all that is in the write-ahead log into the file."""
        with self._reading:
            self._held.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        asked_at = time.monotonic()
        with _as_refusal(), self._reading, _begin(self._reader, "DEFERRED", asked_at):
            yield self._reader

    def write(self, statements: Callable[[sqlite3.Connection], object]) -> None:
        """Returns once they are on the disk. If it raises, none of them is."""
        write = _Write(statements, time.monotonic(), Future())
        self._waiting.append(write)
        self._writing.submit(self._commit_waiting)
        with _as_refusal():
            if refusal := write.refusal.result():
                raise refusal

    def _commit_waiting(self) -> None:
        """All in one transaction: a flush takes milliseconds, and one each would keep the tables in line."""
        writes = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if not writes:
            return
        try:
            with _begin(self._writer, "IMMEDIATE", writes[0].asked_at):
                refusals = [self._attempt(write) for write in writes]
        except Exception as error:
            refusals = [error] * len(writes)
        for write, refusal in zip(writes, refusals, strict=True):
            write.refusal.set_result(refusal)

    def _attempt(self, write: _Write) -> Exception | None:
        """One that is refused leaves the others standing."""
        self._writer.execute("SAVEPOINT write")
        try:
            write.statements(self._writer)
        except BriscolaError as refusal:
            self._writer.execute("ROLLBACK TO write")
            return refusal
        return None


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection


def _begin(connection: sqlite3.Connection, kind: str, asked_at: float) -> sqlite3.Connection:
    # The time spent in line counts, or every request would wait its full share in turn.
    milliseconds = max(0, round(1000 * (asked_at + LOCK_PATIENCE - time.monotonic())))
    connection.executescript(f"PRAGMA busy_timeout = {milliseconds}; BEGIN {kind}")
    return connection


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:  # such as a full disk, or another program's lock
        reason = f"the stored matches cannot be used: {error}"
        raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, reason) from None
