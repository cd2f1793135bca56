"""The stored matches, of people alone and of friends."""

import json
import secrets
import sqlite3
from dataclasses import astuple, dataclass, field
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path

from briscola_env.app.table.table import PERSON, Table
from briscola_env.app.web.database import Database
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.friends.party import Party, Person
from briscola_env.game.record import to_record
from briscola_env.game.replay import from_record

MAX_MATCHES_PER_OWNER = 500
MAX_MATCHES = 100_000

_NOBODY = ""  # the owner of a match of friends, which belongs to those in its seats
_OWNED = "(owner = :owner OR id IN (SELECT match_id FROM seats WHERE owner = :owner))"


@dataclass
class StoredMatch:
    id: str
    started: str
    revision: int
    """Goes up with every change to the game, an undo included, so that no request can apply twice."""
    table: Table
    owner: str
    party: Party | None = None
    """The friends at the table, who then have it in place of `owner`."""
    given_away: dict[tuple[int, int], float] = field(default_factory=dict)
    """The chance that the coach found given away, by seat and hand. Only the list of matches loads it."""

    def seat_of(self, owner: str) -> int:
        seat = self.party.seat_of(owner) if self.party else PERSON if owner == self.owner else None
        if seat is None:
            raise no_such_match()
        return seat

    def require_revision(self, revision: int) -> None:
        if revision != self.revision:
            raise _moved_on()


@dataclass
class DamagedMatch:
    id: str
    started: str


class Store:
    """Safe to use from several threads."""

    def __init__(self, folder: Path) -> None:
        self._database = Database(folder)

    def close(self) -> None:
        self._database.close()

    def add(
        self, owner: str, table: Table, party: Party | None = None, match_id: str | None = None
    ) -> StoredMatch:
        started = datetime.now(UTC).isoformat(timespec="seconds")
        stored = StoredMatch(match_id or new_id(party is not None), started, 0, table, owner, party)
        with self._database.writing() as database:
            _make_room(database, owner)
            database.execute(
                "INSERT INTO matches VALUES"
                " (:id, :owner, :started, :opponent, :partner, :revision, :record, :trick_waits, :assisted)",
                _columns(stored),
            )
            _write_party(database, stored)
        return stored

    def find(self, owner: str, match_id: str) -> StoredMatch | DamagedMatch:
        return self._one(f"id = :id AND {_OWNED}", id=match_id, owner=owner)

    def get(self, owner: str, match_id: str) -> StoredMatch:
        return _whole(self.find(owner, match_id))

    def get_shared(self, match_id: str) -> StoredMatch:
        """A match of friends, whoever asks."""
        return _whole(self._one("id = :id AND id IN (SELECT match_id FROM parties)", id=match_id))

    def is_waiting(self, match_id: str) -> bool:
        with self._database.reading() as database:
            query = "SELECT 1 FROM parties WHERE match_id = ? AND NOT dealt"
            return database.execute(query, (match_id,)).fetchone() is not None

    def matches_of(self, owner: str) -> list[StoredMatch | DamagedMatch]:
        """The newest first."""
        with self._database.reading() as database:
            query = f"SELECT * FROM matches WHERE {_OWNED} ORDER BY rowid DESC"
            rows = database.execute(query, {"owner": owner}).fetchall()
            found = [(row, _read_party(database, row), _read_given_away(database, row)) for row in rows]
        return [_from_row(*parts) for parts in found]

    def save(self, stored: StoredMatch, moved: bool = True) -> None:
        """Store the next revision or, unless the game has `moved`, the same one with its new seats.

        Of two requests that began from the same revision, the later is refused.
        """
        with self._database.writing() as database:
            saved = database.execute(
                "UPDATE matches SET owner = :owner, record = :record, trick_waits = :trick_waits,"
                " assisted = assisted OR :assisted, revision = revision + :moved"
                " WHERE id = :id AND revision = :revision",
                _columns(stored) | {"moved": moved},
            ).rowcount
            if not saved:
                raise _moved_on()
            _write_party(database, stored)
        stored.revision += moved

    def mark_assisted(self, stored: StoredMatch) -> None:
        self._write("UPDATE matches SET assisted = 1 WHERE id = ?", stored.id)

    def note_given_away(self, match_id: str, seat: int, hand: int, chance: float) -> None:
        statement = "INSERT OR REPLACE INTO given_away SELECT id, ?, ?, ? FROM matches WHERE id = ?"
        self._write(statement, seat, hand, chance, match_id)

    def delete(self, match_id: str) -> None:
        self._write("DELETE FROM matches WHERE id = ?", match_id)

    def _write(self, statement: str, *values: object) -> None:
        with self._database.writing() as database:
            database.execute(statement, values)

    def _one(self, condition: str, **values: str) -> StoredMatch | DamagedMatch:
        with self._database.reading() as database:
            row = database.execute(f"SELECT * FROM matches WHERE {condition}", values).fetchone()
            if row is None:
                raise no_such_match()
            party = _read_party(database, row)
        return _from_row(row, party, {})


def new_id(is_invitation: bool = False) -> str:
    """The id of a table of friends gives a seat, and so must be past guessing."""
    return secrets.token_hex(16 if is_invitation else 8)


def no_such_match() -> RefusalError:
    return RefusalError(HTTPStatus.NOT_FOUND, "this browser has no such match")


def _moved_on() -> RefusalError:
    return RefusalError(HTTPStatus.CONFLICT, "the match is at another revision: fetch it again", "moved_on")


def _whole(found: StoredMatch | DamagedMatch) -> StoredMatch:
    if isinstance(found, DamagedMatch):
        raise RefusalError(HTTPStatus.GONE, "the stored match is damaged: it can only be deleted", "damaged")
    return found


def _make_room(database: sqlite3.Connection, owner: str) -> None:
    own, everyones = database.execute(
        f"SELECT (SELECT count(*) FROM matches WHERE {_OWNED}), (SELECT count(*) FROM matches)",
        {"owner": owner},
    ).fetchone()
    if own >= MAX_MATCHES_PER_OWNER:
        raise _full("browser", MAX_MATCHES_PER_OWNER)
    oldest_unplayed = "SELECT id FROM matches WHERE revision = 0 ORDER BY started, rowid LIMIT 1"
    if everyones >= MAX_MATCHES:
        freed = database.execute(f"DELETE FROM matches WHERE id = ({oldest_unplayed})").rowcount
        if not freed:
            raise _full("server", MAX_MATCHES)


def _full(holder: str, limit: int) -> RefusalError:
    reason = f"this {holder} has reached its limit of {limit:,} matches: delete an old one"
    return RefusalError(HTTPStatus.CONFLICT, reason, f"{holder}_full")


def _columns(stored: StoredMatch) -> dict[str, object]:
    table = stored.table
    return {
        "id": stored.id,
        "owner": _NOBODY if stored.party else stored.owner,
        "started": stored.started,
        "opponent": table.opponent,
        "partner": table.partner,
        "revision": stored.revision,
        "record": json.dumps(to_record(table.options, table.match.deals), separators=(",", ":")),
        "trick_waits": table.trick_waits,
        "assisted": table.assisted,
    }


def _write_party(database: sqlite3.Connection, stored: StoredMatch) -> None:
    database.execute("DELETE FROM parties WHERE match_id = ?", (stored.id,))
    if party := stored.party:
        row = (stored.id, party.host, party.cards_left, party.dealt, party.rematch)
        database.execute("INSERT INTO parties VALUES (?, ?, ?, ?, ?)", row)
        seats = [(stored.id, seat, *astuple(person)) for seat, person in party.people.items()]
        database.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)", seats)


def _read_party(database: sqlite3.Connection, match: sqlite3.Row) -> Party | None:
    row = database.execute("SELECT * FROM parties WHERE match_id = ?", (match["id"],)).fetchone()
    if row is None:
        return None
    people = {
        seat["seat"]: Person(seat["owner"], seat["name"], bool(seat["handed_over"]), bool(seat["ready"]))
        for seat in database.execute("SELECT * FROM seats WHERE match_id = ?", (match["id"],))
    }
    return Party(people, row["host"], bool(row["cards_left"]), bool(row["dealt"]), row["rematch"])


def _read_given_away(database: sqlite3.Connection, match: sqlite3.Row) -> dict[tuple[int, int], float]:
    rows = database.execute("SELECT seat, hand, chance FROM given_away WHERE match_id = ?", (match["id"],))
    return {(seat, hand): chance for seat, hand, chance in rows}


def _from_row(
    row: sqlite3.Row, party: Party | None, given_away: dict[tuple[int, int], float]
) -> StoredMatch | DamagedMatch:
    try:
        match = from_record(json.loads(row["record"]))
    except ValueError:
        return DamagedMatch(row["id"], row["started"])
    marks = {"trick_waits": bool(row["trick_waits"]), "assisted": bool(row["assisted"])}
    people = party.playing if party else frozenset({PERSON})
    table = Table(match, row["opponent"], row["partner"], people=people, **marks)
    return StoredMatch(row["id"], row["started"], row["revision"], table, row["owner"], party, given_away)
