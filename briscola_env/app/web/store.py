"""The stored matches, of people alone and of friends."""

import functools
import secrets
import sqlite3
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from briscola_env.app.advice import load_coach
from briscola_env.app.table.table import AnyTable
from briscola_env.app.variants import table_from
from briscola_env.app.web.database import Database
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.party import Party, Person

MAX_MATCHES_PER_OWNER = 500
MAX_MATCHES = 100_000

_OWNED = "id IN (SELECT match_id FROM seats WHERE owner = :owner)"


class StandIn(NamedTuple):
    """A move that the computer made in a person's place. Hands count from 1, and their moves from 0."""

    seat: int
    hand: int
    move: int


class GivenAway(NamedTuple):
    """The chance that a person's mistakes cost in a hand, and the pinned name of the Expert that said so."""

    chance: float
    judge: str


@dataclass
class StoredMatch:
    id: str
    started: str
    revision: int
    """Goes up with every change to the game, an undo included, so that no request can apply twice."""
    table: AnyTable
    party: Party
    stand_ins: frozenset[StandIn] = frozenset()
    given_away: dict[tuple[int, int], GivenAway] = field(default_factory=dict)
    """By seat and hand. Only the list of matches loads it."""
    ended: dict[int, str] = field(default_factory=dict)
    """When each hand was scored, where that is known. Only the list loads it."""

    def seat_of(self, owner: str) -> int:
        seat = self.party.seat_of(owner)
        if seat is None:
            raise no_such_match()
        return seat

    def moves_made_for(self, seat: int, hand: int) -> list[int]:
        return [made.move for made in self.stand_ins if (made.seat, made.hand) == (seat, hand)]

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

    def add(self, table: AnyTable, party: Party, match_id: str | None = None) -> StoredMatch:
        stored = StoredMatch(match_id or new_id(party.shared), _now("seconds"), 0, table, party)

        def insert(database: sqlite3.Connection) -> None:
            _make_room(database)
            database.execute(
                "INSERT INTO matches VALUES (:id, :started, :opponent, :partner, :revision, :record,"
                " :trick_waits, :shared, :host, :cards_left, :dealt, :rematch, :length)",
                _columns(stored),
            )
            _write_seats(database, stored)

        self._database.write(insert)
        return stored

    def find(self, owner: str, match_id: str) -> StoredMatch | DamagedMatch:
        if found := self._read(f"id = :id AND {_OWNED}", {"id": match_id, "owner": owner}):
            return found[0]
        raise no_such_match()

    def get(self, owner: str, match_id: str) -> StoredMatch:
        return _whole(self.find(owner, match_id))

    def get_shared(self, match_id: str) -> StoredMatch:
        """A match of friends, whoever asks."""
        if found := self._read("id = :id AND shared", {"id": match_id}):
            return _whole(found[0])
        if self._has("matches", match_id):  # its host dealt alone
            raise no_such_match("table_dealt")
        raise no_such_match("table_closed" if self._has("closed", match_id) else "no_table")

    def matches_of(self, owner: str) -> list[StoredMatch | DamagedMatch]:
        """The newest first."""
        return self._read(_OWNED, {"owner": owner}, "given_away", "hands")

    def save(self, stored: StoredMatch, moved: bool = True) -> None:
        """Store the next revision or, unless the game has `moved`, the same one with its new seats.

        Of two requests that began from the same revision, the later is refused.
        """
        columns, table = _columns(stored) | {"moved": moved}, stored.table

        def update(database: sqlite3.Connection) -> None:
            saved = database.execute(
                "UPDATE matches SET record = :record, trick_waits = :trick_waits, shared = :shared,"
                " host = :host, dealt = :dealt, rematch = :rematch, revision = revision + :moved"
                " WHERE id = :id AND revision = :revision",
                columns,
            ).rowcount
            if not saved:
                raise _moved_on()
            _write_seats(database, stored)
            stand_ins = [(stored.id, *made) for made in stored.stand_ins]
            database.executemany("INSERT OR IGNORE INTO stand_ins VALUES (?, ?, ?, ?)", stand_ins)
            if moved and table.hand_is_scored:
                ended = (stored.id, len(table.scored_hands), _now("milliseconds"))
                database.execute("INSERT OR REPLACE INTO hands VALUES (?, ?, ?)", ended)

        self._database.write(update)
        stored.revision += moved

    def note_given_away(self, match_id: str, seat: int, hand: int, chance: float) -> None:
        """A figure that the coach has just worked out."""
        statement = "INSERT OR REPLACE INTO given_away SELECT id, ?, ?, ?, ? FROM matches WHERE id = ?"
        values = (seat, hand, chance, _judge(), match_id)
        self._database.write(lambda database: database.execute(statement, values))

    def delete(self, owner: str, match_id: str) -> None:
        """Take a match off one browser's list. It is gone once nobody has it."""

        def disown(database: sqlite3.Connection) -> None:
            database.execute(
                "UPDATE seats SET owner = NULL WHERE match_id = ? AND owner = ?", (match_id, owner)
            )
            owners = "SELECT 1 FROM seats WHERE match_id = id AND owner NOT NULL"
            database.execute(f"DELETE FROM matches WHERE id = ? AND NOT EXISTS ({owners})", (match_id,))

        self._database.write(disown)

    def discard(self, match_id: str) -> None:
        """Delete a match for everyone."""
        self._database.write(
            lambda database: database.execute("DELETE FROM matches WHERE id = ?", (match_id,))
        )

    def _has(self, name: str, match_id: str) -> bool:
        with self._database.reading() as database:
            return bool(database.execute(f"SELECT 1 FROM {name} WHERE id = ?", (match_id,)).fetchone())

    def _read(self, condition: str, values: dict[str, str], *more: str) -> list[StoredMatch | DamagedMatch]:
        """Matches with their seats and stand-ins, and their rows of any `more` tables."""
        with self._database.reading() as database:
            query = f"SELECT * FROM matches WHERE {condition} ORDER BY rowid DESC"
            found = [
                (row, {name: _rows_of(database, name, row["id"]) for name in ("seats", "stand_ins", *more)})
                for row in database.execute(query, values).fetchall()
            ]
        return [_from_rows(row, **parts) for row, parts in found]


def new_id(is_invitation: bool = False) -> str:
    """The id of a table of friends gives a seat, and so must be past guessing."""
    return secrets.token_hex(16 if is_invitation else 8)


def no_such_match(code: str | None = None) -> RefusalError:
    return RefusalError(HTTPStatus.NOT_FOUND, "this browser has no such match", code)


@functools.cache
def _judge() -> str | None:
    return load_coach().pinned


def _now(precision: str) -> str:
    return datetime.now(UTC).isoformat(timespec=precision)


def _moved_on() -> RefusalError:
    return RefusalError(HTTPStatus.CONFLICT, "the match is at another revision: fetch it again", "moved_on")


def _whole(found: StoredMatch | DamagedMatch) -> StoredMatch:
    if isinstance(found, DamagedMatch):
        raise RefusalError(HTTPStatus.GONE, "the stored match is damaged: it can only be deleted", "damaged")
    return found


def _make_room(database: sqlite3.Connection) -> None:
    oldest_unplayed = "SELECT id FROM matches WHERE revision = 0 ORDER BY started, rowid LIMIT 1"
    if database.execute("SELECT count(*) FROM matches").fetchone()[0] >= MAX_MATCHES:
        freed = database.execute(f"DELETE FROM matches WHERE id = ({oldest_unplayed})").rowcount
        if not freed:
            raise _full("server", MAX_MATCHES)


def _full(holder: str, limit: int) -> RefusalError:
    reason = f"this {holder} has reached its limit of {limit:,} matches: delete an old one"
    return RefusalError(HTTPStatus.CONFLICT, reason, f"{holder}_full")


def _columns(stored: StoredMatch) -> dict[str, object]:
    table, party = stored.table, stored.party
    return {
        "id": stored.id,
        "started": stored.started,
        "opponent": table.opponent,
        "partner": table.partner,
        "revision": stored.revision,
        "record": table.text_of(table.deals),
        "length": table.length,
        "trick_waits": table.trick_waits,
        "shared": party.shared,
        "host": party.host,
        "cards_left": party.cards_left,
        "dealt": party.dealt,
        "rematch": party.rematch,
    }


def _write_seats(database: sqlite3.Connection, stored: StoredMatch) -> None:
    before = _rows_of(database, "seats", stored.id)
    # A hint may have marked a seat while this move was on its way.
    assisted = stored.table.assisted | {row["seat"] for row in before if row["assisted"]}
    people = stored.party.people
    seats = {(stored.id, seat, seat in assisted, *astuple(person)) for seat, person in people.items()}
    if seats == set(map(tuple, before)):
        return
    for newcomer in stored.party.owners - {row["owner"] for row in before}:
        (own,) = database.execute("SELECT count(*) FROM seats WHERE owner = ?", (newcomer,)).fetchone()
        if own >= MAX_MATCHES_PER_OWNER:
            raise _full("browser", MAX_MATCHES_PER_OWNER)
    database.execute("DELETE FROM seats WHERE match_id = ?", (stored.id,))
    database.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", seats)


def _rows_of(database: sqlite3.Connection, name: str, match_id: str) -> list[sqlite3.Row]:
    return database.execute(f"SELECT * FROM {name} WHERE match_id = ?", (match_id,)).fetchall()


def _from_rows(
    row: sqlite3.Row,
    seats: Sequence[sqlite3.Row],
    stand_ins: Sequence[sqlite3.Row],
    given_away: Sequence[sqlite3.Row] = (),
    hands: Sequence[sqlite3.Row] = (),
) -> StoredMatch | DamagedMatch:
    try:
        table = table_from(row["record"], row["opponent"], row["partner"], row["length"])
    except ValueError:
        return DamagedMatch(row["id"], row["started"])
    people = {
        seat: Person(owner, name, bool(handed_over), bool(ready), missed)
        for _, seat, _, owner, name, handed_over, ready, missed in seats
    }
    flags = {name: bool(row[name]) for name in ("cards_left", "dealt", "shared")}
    party = Party(people, row["host"], rematch=row["rematch"], **flags)
    table.trick_waits, table.people = bool(row["trick_waits"]), party.playing
    table.assisted = frozenset(seat["seat"] for seat in seats if seat["assisted"])
    return StoredMatch(
        row["id"],
        row["started"],
        row["revision"],
        table,
        party,
        frozenset(StandIn(*made) for _, *made in stand_ins),
        {(seat, hand): GivenAway(*figure) for _, seat, hand, *figure in given_away},
        {hand: ended for _, hand, ended in hands},
    )
