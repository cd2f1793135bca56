"""The SQLite file: its schema, its migration, and who waits for whom. docs/table-server.md has the format."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from http import HTTPStatus
from pathlib import Path

from briscola_env.app.web.errors import RefusalError
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.versions import refuse_newer

FILE_NAME = "matches.sqlite3"
LOCK_PATIENCE = 1.0  # seconds that a request waits for another program's lock

_APPLICATION_ID = int.from_bytes(b"Bris")
# Each leads from the version before it. A new file takes them all.
_MIGRATIONS = (
    f"""
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        started TEXT NOT NULL,
        opponent TEXT NOT NULL,
        partner TEXT,
        revision INTEGER NOT NULL,
        record TEXT NOT NULL,
        trick_waits INTEGER NOT NULL,
        assisted INTEGER NOT NULL
    );
    CREATE INDEX matches_by_owner ON matches (owner);
    PRAGMA application_id = {_APPLICATION_ID}
    """,
    """
    CREATE INDEX unplayed_matches ON matches (started) WHERE revision = 0;
    CREATE TABLE parties (
        match_id TEXT PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
        host INTEGER NOT NULL,
        cards_left INTEGER NOT NULL,
        dealt INTEGER NOT NULL,
        rematch TEXT
    );
    CREATE TABLE seats (
        match_id TEXT NOT NULL REFERENCES parties ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        handed_over INTEGER NOT NULL,
        ready INTEGER NOT NULL,
        PRIMARY KEY (match_id, seat)
    );
    CREATE INDEX seats_by_owner ON seats (owner);
    CREATE TABLE given_away (
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        hand INTEGER NOT NULL,
        chance REAL NOT NULL,
        PRIMARY KEY (match_id, seat, hand)
    )
    """,
)
SCHEMA_VERSION = len(_MIGRATIONS)


class Database:
    """Safe to use from several threads. Reading has a connection of its own, and waits for no writer."""

    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        with ExitStack() as connections:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(mode=0o600)  # it holds the decks of hands in play
                self._writer = connections.enter_context(closing(_connect(path)))
                self._reader = connections.enter_context(closing(_connect(path)))
            except (OSError, sqlite3.Error) as error:
                reason = "it is not a folder" if folder.is_file() else getattr(error, "strerror", error)
                raise BriscolaError(f"cannot keep matches in {folder}: {reason}") from None
            try:
                _prepare(self._writer)
            except (sqlite3.Error, BriscolaError) as error:
                raise BriscolaError(f"cannot use {path}: {error}") from None
            self._connections = connections.pop_all()
        self._locks = {self._reader: threading.Lock(), self._writer: threading.Lock()}

    def close(self) -> None:
        """Closing moves all that is in the write-ahead log into the file."""
        with self._locks[self._reader], self._locks[self._writer]:
            self._connections.close()

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction(self._reader, "BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction(self._writer, "BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, connection: sqlite3.Connection, begin: str) -> Iterator[sqlite3.Connection]:
        deadline = time.monotonic() + LOCK_PATIENCE
        try:
            with self._locks[connection], connection:
                # The time spent in line counts, or every request would wait its full share in turn.
                milliseconds = max(0, round(1000 * (deadline - time.monotonic())))
                connection.execute(f"PRAGMA busy_timeout = {milliseconds}")
                connection.execute(begin)
                yield connection
        except sqlite3.DatabaseError as error:  # such as a full disk, or another program's lock
            reason = f"the stored matches cannot be used: {error}"
            raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, reason) from None


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection


def _prepare(database: sqlite3.Connection) -> None:
    application, version, entries = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if entries and application != _APPLICATION_ID:
        raise BriscolaError("it is another program's database")
    refuse_newer("its schema", version, SCHEMA_VERSION)
    database.execute("PRAGMA journal_mode = WAL")
    # A killed server still loses nothing, and no table waits while another's move is flushed to disk.
    database.execute("PRAGMA synchronous = NORMAL")
    database.execute("PRAGMA foreign_keys = ON")
    if version < SCHEMA_VERSION:
        steps = ";".join(_MIGRATIONS[version:])
        database.executescript(f"BEGIN IMMEDIATE; {steps}; PRAGMA user_version = {SCHEMA_VERSION}; COMMIT")
