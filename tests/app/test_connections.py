"""The limits on tables of friends, their memory, and their invitation."""

import asyncio
import gc
import socket
import time
from types import SimpleNamespace

import psutil
import pytest
import segno
from fastapi.testclient import TestClient
from table_fixtures import TABLES

from briscola_env.app.commands.serve import _for_friends
from briscola_env.app.web.friends import rooms
from briscola_env.app.web.friends.audience import BACKLOG, Listener
from briscola_env.app.web.friends.invitation import Reach
from briscola_env.app.web.friends.room import Room
from briscola_env.app.web.server import create_app, shared_address_of
from briscola_env.app.web.store import Store


@pytest.mark.parametrize(
    ("limit", "who", "code"),
    [
        ("MAX_CONNECTIONS", "guest", "server_busy"),
        ("MAX_CONNECTIONS_PER_BROWSER", "host", "many_tabs"),
        ("MAX_ONLOOKERS", "guest", "server_busy"),
    ],
)
def test_a_connection_past_a_limit_is_refused(friend, monkeypatch, limit, who, code):
    people, onlooker = {"host": friend("Anna"), "guest": friend("Bruno")}, friend("Carla")
    table = people["host"].open_table()
    onlooker.look(table)
    onlooker.listen()
    monkeypatch.setattr(rooms, limit, 1)
    response = people[who].request("GET", f"{TABLES}/{table}/events")
    assert (response.status_code, response.json()["code"]) == (429, code)
    assert "limit of 1" in response.json()["detail"]


def test_past_the_limit_of_open_tables_no_other_opens_but_the_open_ones_fill(friend, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_OPEN_TABLES", 1)
    anna, bruno = friend("Anna"), friend("Bruno")
    table = anna.open_table()
    assert "1 open tables" in bruno.request("POST", TABLES, json={"name": "Bruno"}).json()["detail"]
    bruno.join(table, 2)


def test_a_slow_reader_is_kept_only_the_newest_states():
    async def read_late():
        listener = Listener("slow")
        for revision in range(1000):
            listener.send({"revision": revision})
        listener.end()
        return [state["revision"] async for state in listener.states()]

    assert asyncio.run(read_late()) == list(range(1000 - BACKLOG, 1000))


def test_a_table_that_everyone_has_left_is_let_go(friend):
    anna, bruno = friend("Anna"), friend("Bruno")
    table = anna.open_table()
    bruno.join(table, 1)
    anna.do("deal")

    def is_in_memory():
        gc.collect()
        return any(type(thing) is Room and thing.stored.id == table for thing in gc.get_objects())

    assert is_in_memory()
    anna.hang_up()
    bruno.hang_up()
    deadline = time.monotonic() + 60
    while is_in_memory():
        assert time.monotonic() < deadline
        time.sleep(0.5)
    assert bruno.listen()["phase"] == "friend_turn"


@pytest.mark.parametrize(
    ("opened_at", "headers", "shared", "expected"),
    [
        ("http://localhost:8000", {}, None, None),
        ("http://127.0.0.1:8000", {}, "http://192.168.1.7:8000", "http://192.168.1.7:8000"),
        ("http://table.example:8443", {"X-Forwarded-Proto": "https"}, None, "https://table.example:8443"),
    ],
)
def test_the_host_gets_a_link_that_a_friend_can_open_or_is_told_that_there_is_none(
    tmp_path, roster, shuffler, opened_at, headers, shared, expected
):
    store = Store(tmp_path)
    with TestClient(
        create_app(store, roster, shuffler, ["table.example"], reach=Reach(shared)), opened_at
    ) as client:
        table = client.post(TABLES, json={"name": "Anna"}).json()["id"]
        invitation = client.get(f"{TABLES}/{table}/invitation", headers=headers).json()
    store.close()
    link = f"{expected or opened_at}/#/table/{table}"
    qr_code = expected and segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)
    assert ("--host 0.0.0.0" in invitation.pop("command", "")) == (not expected)
    assert invitation == {"link": link, "qr_code": qr_code, "this_machine_only": not expected}


@pytest.mark.parametrize(
    ("page", "folder"),
    [
        ("http://localhost/games/briscola/?from=chat/x", "/games/briscola"),
        ("http://localhost/", ""),
        ("http://other.example/games/", ""),
        ("http://localhost/a;Domain=b/", ""),
    ],
)
def test_the_cookie_and_the_link_follow_the_pages_own_path(client, page, folder):
    table = client.post(TABLES, json={"name": "Anna"}).json()["id"]
    invitation = client.get(f"{TABLES}/{table}/invitation", headers={"Referer": page})
    assert invitation.json()["link"] == f"http://localhost{folder}/#/table/{table}"
    assert f"Path={folder}/api/table" in invitation.headers["set-cookie"].split("; ")


@pytest.mark.parametrize(
    ("listening_on", "words"),
    [
        (
            "127.0.0.1",
            "Only this machine can reach it directly. To let in friends on your network, add --host 0.0.0.0",
        ),
        ("0.0.0.0", "reach it at http://192.168.1.7:8000"),
        ("10.0.0.5", "reach it at http://10.0.0.5:8000"),
        ("::", "reach it at http://[fd00::7]:8000"),
    ],
)
def test_the_server_says_where_friends_reach_it(monkeypatch, listening_on, words):
    def entry(address):
        return SimpleNamespace(address=address, family=socket.AF_INET6 if ":" in address else socket.AF_INET)

    cards = {"lo": ["127.0.0.1", "::1"], "down": ["192.168.9.9"], "bridge": ["172.17.0.1"]}
    cards["wifi"] = ["fe80::1%wifi", "fd00::7", "192.168.1.7"]
    monkeypatch.setattr(
        psutil, "net_if_addrs", lambda: {name: list(map(entry, own)) for name, own in cards.items()}
    )
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "down") for name in cards}
    )
    unbound = SimpleNamespace(getsockname=lambda: (listening_on, 8000))
    assert words in _for_friends(shared_address_of(unbound))
