import mimetypes

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from table_fixtures import MATCHES, TABLES

from briscola_env.app.web.guard import MAX_BODY_BYTES, Guard


@pytest.mark.parametrize(
    ("host", "allowed", "is_served"),
    [
        ("localhost:8000", [], True),
        ("[::1]:8000", [], True),
        ("table.example", [], False),
        ("localhost.table.example", [], False),
        ("192.0.2.1", [], False),
        ("[", [], False),
        ("", [], False),
        ("Table.example:8000", ["table.EXAMPLE"], True),
        ("table.example:8443", ["table.example:8443"], True),
        ("table.example", [" https://Table.example/ "], True),
        ("[fd00::7]:8443", ["[fd00::7]:8443"], True),
        ("[fd00::7]:8443", ["fd00::7"], True),
        ("192.0.2.1:8000", ["0.0.0.0"], True),
        ("table.example", ["0.0.0.0"], False),
    ],
)
def test_only_the_servers_own_hosts_are_served(host, allowed, is_served):
    response = TestClient(Guard(FastAPI(), allowed)).get("/openapi.json", headers={"Host": host})
    assert response.status_code == (200 if is_served else 403)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://table.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_origin_is_refused(client, headers):
    response = client.post(MATCHES, json={}, headers=headers)
    assert response.status_code == 403
    assert "another origin" in response.json()["detail"]
    assert client.get(MATCHES, headers={"Origin": "http://localhost"}).json()["matches"] == []


def test_a_link_from_another_site_opens_the_page_under_a_strict_policy(client):
    response = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert response.status_code == 200
    assert "default-src 'self'" in response.headers["content-security-policy"]


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(client, chunked):
    body = b"{}".ljust(MAX_BODY_BYTES)
    assert client.post(MATCHES, content=body).status_code == 201
    response = client.post(MATCHES, content=iter([body, b" "]) if chunked else body + b" ")
    assert response.status_code == 413
    assert "16,384 bytes" in response.json()["detail"]


@pytest.mark.parametrize("body", [b"", b"{", b"\x81\xff\x81", b"[" * 10_000, b"9" * 10_000], ids=len)
def test_a_malformed_body_is_a_400(client, body):
    response = client.post("/api/move", content=body)
    assert response.status_code == 400
    assert response.json()["detail"]


@pytest.mark.parametrize(("encoding", "status"), [("utf-8-sig", 201), ("utf-16", 400), ("cp1252", 400)])
def test_a_body_is_utf_8_and_nothing_is_guessed(client, encoding, status):
    response = client.post(TABLES, content='{"name": "Nicolò"}'.encode(encoding))
    assert (response.status_code, "UTF-8" in response.text) == (status, status == 400)


@pytest.mark.parametrize(("headers", "is_secure"), [({}, False), ({"X-Forwarded-Proto": "https"}, True)])
def test_the_cookie_is_secure_behind_an_https_proxy_wherever_that_is(client, headers, is_secure):
    assert ("Secure" in client.get(MATCHES, headers=headers).headers["set-cookie"]) == is_secure


@pytest.fixture
def wrong_registry(monkeypatch):
    mimetypes.init()
    for suffix in (".html", ".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")


def test_the_pages_files_keep_their_types_whatever_the_system_says(wrong_registry, client):
    paths = ("/", "/static/js/main.js", "/static/css/base.css", "/static/icon.svg")
    types = [client.get(path).headers["content-type"].partition(";")[0] for path in paths]
    assert types == ["text/html", "text/javascript", "text/css", "image/svg+xml"]
