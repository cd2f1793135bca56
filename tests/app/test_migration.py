"""The samples of each version of the database, through the routes."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from table_fixtures import MATCHES, TABLES

from briscola_env import BriscolaError
from briscola_env.app.web.database import FILE_NAME
from briscola_env.app.web.server import create_app
from briscola_env.app.web.store import Store

SAMPLES = Path(__file__).parents[1] / "samples"
TOKEN = "a" * 64


@pytest.fixture
def opened(tmp_path, roster, shuffler):
    @contextmanager
    def open_sample(version):
        path = shutil.copy(SAMPLES / f"matches-v{version}.sqlite3", tmp_path / FILE_NAME)
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            owner = hashlib.sha256(TOKEN.encode()).hexdigest()
            database.execute("UPDATE matches SET owner = ? WHERE owner = 'sample'", (owner,))
        with closing(Store(tmp_path)) as store:
            app = create_app(store, roster, shuffler)
            with TestClient(app, "http://localhost", headers={"Cookie": f"briscola_token={TOKEN}"}) as client:
                yield client

    return open_sample


def without_new_keys(answer, released):
    if isinstance(released, dict):
        return {key: without_new_keys(answer[key], part) for key, part in released.items()}
    if isinstance(released, list):
        return [without_new_keys(*parts) for parts in zip(answer, released, strict=True)]
    return answer


def test_on_a_database_of_version_1_the_routes_answer_as_the_first_release_did(opened, roster):
    roster.agents["easy"] = roster.agents["expert"] = roster.agents["standard"]
    exchanges = [json.loads(line) for line in (SAMPLES / "matches-v1-answers.jsonl").read_text().splitlines()]
    assert len(exchanges) > 10
    with opened(1) as client:
        for method, path, body, status, released in exchanges:
            response = client.request(method, MATCHES + path, json=body)
            assert (response.status_code, without_new_keys(response.json(), released)) == (status, released)


def test_a_migration_that_fails_leaves_version_1_as_it_was(tmp_path):
    path = shutil.copy(SAMPLES / "matches-v1.sqlite3", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("CREATE TABLE given_away (in_the_way)")
        before = list(database.iterdump())
        with pytest.raises(BriscolaError, match="already exists"):
            Store(tmp_path)
        assert (list(database.iterdump()), database.execute("PRAGMA user_version").fetchone()) == (
            before,
            (1,),
        )


def test_a_database_of_version_2_opens_whole(opened):
    with opened(2) as client:
        waiting, friends, *alone = client.get(MATCHES).json()["matches"]
        assert (waiting["phase"], waiting["names"], len(alone)) == ("waiting", ["Zoë", None], 2)
        assert (friends["names"], friends["given_away"]) == (["Zoë", "Bruno", None, "美咲"], [0.125])
        table = client.get(f"{TABLES}/{friends['id']}").json()
        assert [seat.get("handed_over") for seat in table["seats"]] == [False, True, None, False]
        assert (table["seat"], table["phase"], table["cards_left"]) == (1, "hand_over", True)
        body = {"action": "continue", "revision": table["revision"]}
        dealt = client.post(f"{TABLES}/{friends['id']}", json=body).json()["match"]
        assert (dealt["count"], len(dealt["scene"]["hands"][0])) == (None, 3)
