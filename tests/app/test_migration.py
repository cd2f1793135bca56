"""The samples of each version of the database, through the routes.

Beside a sample lie the answers that its release gave for it. A browser's token is one letter, 64 times.
"""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from friend_clients import play_on
from table_fixtures import MATCHES, serving

from briscola_env import BriscolaError
from briscola_env.app.web.database import FILE_NAME
from briscola_env.app.web.friends.room import Pauses
from briscola_env.app.web.store import Store

SAMPLES = Path(__file__).parents[1] / "samples"
STILL = Pauses(computer=600, trick=600, away=600)


def cookie(letter):
    return {"Cookie": f"briscola_token={letter * 64}"}


def put_sample(name, folder):
    path = shutil.copy(SAMPLES / f"matches-{name}.sqlite3", folder / FILE_NAME)
    if name in ("v1", "v2"):
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            owner = hashlib.sha256(b"a" * 64).hexdigest()
            database.execute("UPDATE matches SET owner = ? WHERE owner = 'sample'", (owner,))
    return path


def answers_for(name):
    lines = (SAMPLES / f"matches-{name}-answers.jsonl").read_text("utf-8").splitlines()
    assert len(lines) > 10
    return map(json.loads, lines)


def without_new_keys(answer, released):
    if isinstance(released, dict):
        return {key: without_new_keys(answer[key], part) for key, part in released.items()}
    if isinstance(released, list):
        return [without_new_keys(*parts) for parts in zip(answer, released, strict=True)]
    return answer


def test_on_a_database_of_version_1_the_routes_answer_as_they_did(tmp_path, roster, shuffler, friend):
    roster.agents["easy"] = roster.agents["expert"] = roster.agents["standard"]
    roster.table_sizes |= dict.fromkeys(roster.table_sizes, (2, 4))
    put_sample("v1", tmp_path)
    with serving(tmp_path, roster, shuffler) as address:
        browser = friend("Anna", address, headers=cookie("a"))
        for method, path, body, status, released in answers_for("v1"):
            response = browser.request(method, MATCHES + path, json=body)
            assert (response.status_code, without_new_keys(response.json(), released)) == (status, released)


@pytest.mark.parametrize("name", ["v2-friends", "v3", "v3-shown"])
def test_lists_tables_records_reviews_and_moves_are_as_they_were(tmp_path, roster, shuffler, friend, name):
    put_sample(name, tmp_path)
    with serving(tmp_path, roster, shuffler, pauses=STILL) as address:
        browsers = {letter: friend(letter, address, headers=cookie(letter)) for letter in "abcde"}
        for letter, method, path, body, status, released in answers_for(name):
            response = browsers[letter].request(method, f"/api/table/v1{path}", json=body)
            assert (response.status_code, without_new_keys(response.json(), released)) == (status, released)


@pytest.mark.parametrize("name", ["v2-friends", "v3"])
def test_a_stored_table_with_a_seat_handed_over_is_played_out(tmp_path, roster, shuffler, friend, name):
    put_sample(name, tmp_path)
    with serving(tmp_path, roster, shuffler) as address:
        anna, carla = friends = [friend(letter, address, headers=cookie(letter)) for letter in "ac"]
        table = carla.request("GET", MATCHES).json()["matches"][0]["id"]
        for person in friends:
            person.look(table)
            person.listen()
        play_on(friends)
    assert (anna.state["phase"], sum(anna.state["scene"]["points"])) == ("match_over", 120)


def test_friends_between_two_hands_of_version_2_deal_the_next(tmp_path, roster, shuffler, friend):
    put_sample("v2", tmp_path)
    with serving(tmp_path, roster, shuffler, pauses=STILL) as address:
        zoe = friend("Zoë", address, headers=cookie("a"))
        waiting, friends, *alone = zoe.request("GET", MATCHES).json()["matches"]
        assert (waiting["phase"], waiting["names"], len(alone)) == ("waiting", ["Zoë", None], 2)
        assert (friends["names"], friends["given_away"]) == (["Zoë", "Bruno", None, "美咲"], [0.125])
        assert friends["judged_by"] == ["expert-v1"]
        table = zoe.look(friends["id"]).json()
        assert [seat.get("handed_over") for seat in table["seats"]] == [False, True, None, False]
        assert (table["seat"], table["phase"], table["cards_left"]) == (1, "hand_over", True)
        dealt = zoe.do("continue", revision=table["revision"])["match"]
        assert (dealt["count"], len(dealt["scene"]["hands"][0])) == (None, 3)


@pytest.mark.parametrize("name", ["v1", "v2-friends"])
def test_a_migration_that_fails_changes_nothing(tmp_path, name):
    with closing(sqlite3.connect(put_sample(name, tmp_path), isolation_level=None)) as database:

        def contents():
            return list(database.iterdump()), database.execute("PRAGMA user_version").fetchone()

        database.execute("CREATE TABLE stand_ins (in_the_way)")  # of the last step
        before = contents()
        with pytest.raises(BriscolaError, match="already exists"):
            Store(tmp_path)
        assert contents() == before
