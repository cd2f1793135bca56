"""Matches in SQLite. docs/table.md describes the format."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path

from briscola_env.app.table.table import Table
from briscola_env.app.web.errors import RefusalError
from briscola_env.formats.errors import BriscolaError
from briscola_env.game.record import from_record, to_record

FILE_NAME = "matches.sqlite3"
SCHEMA_VERSION = 1
MAX_MATCHES_PER_OWNER = 500
MAX_MATCHES = 100_000

_APPLICATION_ID = int.from_bytes(b"Bris")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS matches (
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
CREATE INDEX IF NOT EXISTS matches_by_owner ON matches (owner);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


@dataclass
class StoredMatch:
    id: str
    started: str
    revision: int
    """Goes up with every change to the game, an undo included, so that no request can apply twice."""
    table: Table

    def require_revision(self, revision: int) -> None:
        if revision != self.revision:
            raise _moved_on()


class Store:
    """Safe to use from several threads."""

    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds the decks of hands in play
            self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            reason = "it is not a folder" if folder.is_file() else getattr(error, "strerror", error)
            raise BriscolaError(f"cannot keep matches in {folder}: {reason}") from None
        self._lock = threading.Lock()
        try:
            _prepare(self._database)
        except (sqlite3.Error, BriscolaError) as error:
            self.close()
            raise BriscolaError(f"cannot use {path}: {error}") from None

    def close(self) -> None:
        self._database.close()

    def add(self, owner: str, table: Table) -> StoredMatch:
        stored = StoredMatch(secrets.token_hex(8), datetime.now(UTC).isoformat(timespec="seconds"), 0, table)
        row = (stored.id, owner, stored.started, table.opponent, table.partner, 0, *_game_columns(table))
        with self._access() as database:
            _require_room(database, owner)
            database.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        return stored

    def get(self, owner: str, match_id: str) -> StoredMatch:
        rows = self._run("SELECT * FROM matches WHERE owner = ? AND id = ?", owner, match_id)
        if not rows:
            raise RefusalError(HTTPStatus.NOT_FOUND, "this browser has no such match")
        return _from_row(rows[0])

    def matches_of(self, owner: str) -> list[StoredMatch]:
        """The newest first."""
        rows = self._run("SELECT * FROM matches WHERE owner = ? ORDER BY rowid DESC", owner)
        return [_from_row(row) for row in rows]

    def save(self, stored: StoredMatch) -> None:
        """Store the next revision. Of two requests that began from the same one, the later is refused."""
        with self._access() as database:
            saved = database.execute(
                "UPDATE matches SET record = ?, trick_waits = ?, assisted = assisted OR ?,"
                " revision = revision + 1 WHERE id = ? AND revision = ?",
                (*_game_columns(stored.table), stored.id, stored.revision),
            ).rowcount
        if not saved:
            raise _moved_on()
        stored.revision += 1

    def mark_assisted(self, stored: StoredMatch) -> None:
        self._run("UPDATE matches SET assisted = 1 WHERE id = ?", stored.id)

    def delete(self, stored: StoredMatch) -> None:
        self._run("DELETE FROM matches WHERE id = ?", stored.id)

    def _run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self._access() as database:
            return database.execute(statement, values).fetchall()

    @contextmanager
    def _access(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                yield self._database
        except sqlite3.DatabaseError as error:  # such as a full disk
            reason = f"the stored matches cannot be used: {error}"
            raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, reason) from None


def _require_room(database: sqlite3.Connection, owner: str) -> None:
    own, everyones = database.execute(
        "SELECT (SELECT count(*) FROM matches WHERE owner = ?), (SELECT count(*) FROM matches)", (owner,)
    ).fetchone()
    for held, limit, holder in ((own, MAX_MATCHES_PER_OWNER, "browser"), (everyones, MAX_MATCHES, "server")):
        if held >= limit:
            reason = f"this {holder} has reached its limit of {limit:,} matches: delete an old one"
            raise RefusalError(HTTPStatus.CONFLICT, reason)


def _prepare(database: sqlite3.Connection) -> None:
    database.row_factory = sqlite3.Row
    application, version, entries = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if entries and application != _APPLICATION_ID:
        raise BriscolaError("it is another program's database")
    if version > SCHEMA_VERSION:
        raise BriscolaError(
            f"its schema has version {version}, newer than this package's {SCHEMA_VERSION}: "
            "upgrade briscola-env"
        )
    database.execute("PRAGMA journal_mode = WAL")
    # A killed server still loses nothing, and no table waits while another's move is flushed to disk.
    database.execute("PRAGMA synchronous = NORMAL")
    database.executescript(_SCHEMA)


def _game_columns(table: Table) -> tuple[str, bool, bool]:
    record = json.dumps(to_record(table.options, table.match.deals), separators=(",", ":"))
    return record, table.trick_waits, table.assisted


def _from_row(row: sqlite3.Row) -> StoredMatch:
    table = Table(
        from_record(json.loads(row["record"])),
        row["opponent"],
        row["partner"],
        trick_waits=bool(row["trick_waits"]),
        assisted=bool(row["assisted"]),
    )
    return StoredMatch(row["id"], row["started"], row["revision"], table)


def _moved_on() -> RefusalError:
    return RefusalError(HTTPStatus.CONFLICT, "the match is at another revision: fetch it again")
