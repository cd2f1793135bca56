import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from table_fixtures import step, table_with

from briscola_env import BriscolaError
from briscola_env.app.web.database import FILE_NAME, Database
from briscola_env.app.web.party import Party
from briscola_env.app.web.store import Store

SAMPLE = Path(__file__).parents[1] / "samples" / "matches-v1.sqlite3"


def test_writes_that_wait_together_share_one_flush_and_a_refused_one_spoils_no_other(tmp_path):
    statements, may_go_on = [], threading.Event()

    def hold_the_line(connection):
        connection.set_trace_callback(statements.append)
        connection.execute("CREATE TABLE numbers (number)")
        may_go_on.wait(60)

    def write(number):
        def insert(connection):
            connection.execute("INSERT INTO numbers VALUES (?)", (number,))
            if number == 2:
                raise BriscolaError("refused")

        database.write(insert)
        with database.reading() as reader:
            return reader.execute("SELECT count(*) FROM numbers WHERE number = ?", (number,)).fetchone()[0]

    with closing(Database(tmp_path)) as database, ThreadPoolExecutor(6) as pool:
        pool.submit(database.write, hold_the_line)
        while not statements:
            time.sleep(0.01)
        writes = [pool.submit(write, number) for number in range(5)]
        while len(database._waiting) < 5:
            time.sleep(0.01)
        assert not any(write.done() for write in writes)
        may_go_on.set()
        assert [str(write.exception() or write.result()) for write in writes] == [
            "1",
            "1",
            "refused",
            "1",
            "1",
        ]
        assert statements.count("COMMIT") == 2
        with database.reading() as reader:
            assert sorted(number for (number,) in reader.execute("SELECT * FROM numbers")) == [0, 1, 3, 4]


def test_every_commit_waits_for_the_disk(tmp_path):
    full, settings = 2, []
    query = "SELECT * FROM pragma_synchronous, pragma_fullfsync"
    for _ in ("new", "opened again"):
        with closing(Database(tmp_path)) as database:
            database.write(lambda connection: settings.append(tuple(connection.execute(query).fetchone())))
    assert settings == [(full, True)] * 2


def test_a_move_in_flight_does_not_wipe_the_assisted_mark(tmp_path):
    with closing(Store(tmp_path)) as store:
        moving = store.add(table_with(), Party.alone("owner"))
        hinted = store.get("owner", moving.id)
        hinted.table.hint(lambda view: None)
        store.save(hinted, moved=False)
        step(moving.table)
        store.save(moving)
        assert store.get("owner", moving.id).table.assisted


def test_a_failing_database_names_the_cause(tmp_path):
    with closing(Store(tmp_path)) as store, closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("DROP TABLE matches")
        with pytest.raises(BriscolaError, match="cannot be used: no such table"):
            store.add(table_with(), Party.alone("owner"))


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 4", "version 4, newer"), ("PRAGMA application_id = 7", "another program's")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, statement, cause):
    path = shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    with closing(sqlite3.connect(path)) as database:
        database.execute(statement)
    before = path.read_bytes()
    with pytest.raises(BriscolaError, match=cause):
        Store(tmp_path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_or_no_folder_is_refused(tmp_path):
    (tmp_path / FILE_NAME).write_text("notes " * 100)
    with pytest.raises(BriscolaError, match="not a database"):
        Store(tmp_path)
    with pytest.raises(BriscolaError, match="not a folder"):
        Store(tmp_path / FILE_NAME)
