"""The database's format, and the way to it from each earlier version."""

import sqlite3

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.versions import refuse_newer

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
    """
    CREATE TABLE new_matches (
        id TEXT PRIMARY KEY,          -- 16 random hex digits, or 32 for a table opened to friends
        started TEXT NOT NULL,        -- ISO 8601, in UTC
        opponent TEXT NOT NULL,       -- an agent's name
        partner TEXT,                 -- null unless there are four players
        revision INTEGER NOT NULL,    -- how often the game has changed
        record TEXT NOT NULL,         -- a game record with the hand in play. Undealt, only its options count
        trick_waits INTEGER NOT NULL, -- the last finished trick is still on the table
        shared INTEGER NOT NULL,      -- it is a table of friends, to which the other columns belong
        host INTEGER NOT NULL,        -- a seat
        cards_left INTEGER NOT NULL,
        dealt INTEGER NOT NULL,
        rematch TEXT,                 -- an id
        length INTEGER                -- Chiamata's hands to be played. Its record has a line for each deal
    );
    INSERT INTO new_matches
        SELECT id, started, opponent, partner, revision, record, trick_waits, match_id IS NOT NULL,
            ifnull(host, 0), ifnull(cards_left, 1), ifnull(dealt, 1), rematch, NULL
        FROM matches LEFT JOIN parties ON match_id = id ORDER BY matches.rowid;
    CREATE TABLE new_seats (          -- a row for each person. The computer has the other seats
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,        -- 0 for someone alone
        assisted INTEGER NOT NULL,
        owner TEXT,                   -- the SHA-256 of the browser's token. Null once they delete the match
        name TEXT NOT NULL,           -- empty for someone alone
        handed_over INTEGER NOT NULL,
        ready INTEGER NOT NULL,       -- for the next hand
        missed INTEGER NOT NULL,      -- the computer's moves for them since their own last
        PRIMARY KEY (match_id, seat)
    );
    INSERT INTO new_seats
        SELECT id, seat, assisted, seats.owner, name, handed_over, ready, 0
        FROM seats JOIN matches ON id = match_id
        UNION ALL
        SELECT id, 0, assisted, owner, '', 0, 0, 0
        FROM matches WHERE id NOT IN (SELECT match_id FROM parties);
    DROP TABLE seats;
    DROP TABLE parties;
    DROP TABLE matches;
    ALTER TABLE new_matches RENAME TO matches;
    ALTER TABLE new_seats RENAME TO seats;
    CREATE INDEX unplayed_matches ON matches (started) WHERE revision = 0;
    CREATE INDEX seats_by_owner ON seats (owner);
    CREATE TABLE hands (              -- a row for each that was scored, from this version on
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        hand INTEGER NOT NULL,        -- counted from 1
        ended TEXT NOT NULL,
        PRIMARY KEY (match_id, hand)
    );
    CREATE TABLE stand_ins (          -- the computer's moves for a person. Any other is its seat's own
        match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        hand INTEGER NOT NULL,
        move INTEGER NOT NULL,        -- counted from 0 in the hand
        PRIMARY KEY (match_id, hand, move)
    );
    ALTER TABLE given_away            -- the pinned name of the Expert that judged the hand
        ADD COLUMN judge TEXT NOT NULL DEFAULT 'expert-v1';
    CREATE TABLE closed (id TEXT NOT NULL UNIQUE);  -- the last 10,000 tables that ended before their deal
    CREATE TRIGGER note_closed AFTER DELETE ON matches WHEN NOT old.dealt BEGIN
        INSERT INTO closed VALUES (old.id);
        DELETE FROM closed WHERE rowid <= (SELECT max(rowid) FROM closed) - 10000;
    END
    """,
)
SCHEMA_VERSION = len(_MIGRATIONS)


def migrate(database: sqlite3.Connection) -> None:
    """Bring a new or an older file to this version, in one transaction."""
    application, version, entries = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if entries and application != _APPLICATION_ID:
        raise BriscolaError("it is another program's database")
    refuse_newer("its schema", version, SCHEMA_VERSION)
    database.execute("PRAGMA journal_mode = WAL")
    if version < SCHEMA_VERSION:
        # With foreign keys on, dropping a table would empty those that refer to it.
        database.execute("PRAGMA foreign_keys = OFF")
        steps = ";".join(_MIGRATIONS[version:])
        database.executescript(f"BEGIN IMMEDIATE; {steps}; PRAGMA user_version = {SCHEMA_VERSION}; COMMIT")
    database.execute("PRAGMA foreign_keys = ON")
