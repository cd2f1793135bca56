import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from table_fixtures import step, table_with

from briscola_env import BriscolaError
from briscola_env.app.table.scene import Play
from briscola_env.app.table.table import Phase
from briscola_env.app.web.database import FILE_NAME
from briscola_env.app.web.store import Store

SAMPLE = Path(__file__).parents[1] / "samples" / "matches-v1.sqlite3"


def test_a_database_of_version_1_still_opens_and_plays_on(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        unfinished, finished = store.matches_of("sample")
        assert (finished.table.phase, finished.table.wins) == (Phase.MATCH_OVER, (0, 1))
        table = unfinished.table
        assert (table.opponent, table.partner, table.assisted) == ("expert", "easy", True)
        assert (table.phase, table.scene.trick[0], unfinished.revision) == (
            Phase.TRICK_OVER,
            Play(3, "KD"),
            3,
        )
        step(table)
        store.save(unfinished)
        assert store.get("sample", unfinished.id).table.scene == table.scene


def test_a_move_in_flight_does_not_wipe_the_assisted_mark(tmp_path):
    with closing(Store(tmp_path)) as store:
        moving = store.add("owner", table_with())
        store.mark_assisted(moving)
        step(moving.table)
        store.save(moving)
        assert store.get("owner", moving.id).table.assisted


def test_a_failing_database_names_the_cause(tmp_path):
    with closing(Store(tmp_path)) as store, closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("DROP TABLE matches")
        with pytest.raises(BriscolaError, match="cannot be used: no such table"):
            store.add("owner", table_with())


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 3", "version 3, newer"), ("PRAGMA application_id = 7", "another program's")],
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
