import pytest
from fastapi.testclient import TestClient
from table_fixtures import MATCHES, VIEW

from briscola_env import BriscolaError
from briscola_env.app.web.origins import MoveOrigins, parse_origins

GAME = "https://game.example"
REQUEST = {"agent": "greedy", "view": VIEW}
PREFLIGHT = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}


def page_at(origin, client, allowed=(GAME,)):
    headers = {"Origin": origin, "Sec-Fetch-Site": "cross-site"}
    return TestClient(MoveOrigins(client.app, allowed), "http://localhost", headers=headers)


def test_an_allowed_page_reads_its_preflight_its_moves_and_its_refusals(client):
    page = page_at(GAME, client)
    answers = [
        page.options("/api/move", headers=PREFLIGHT),
        page.options("/api/move", headers=PREFLIGHT | {"Access-Control-Request-Private-Network": "true"}),
        page.post("/api/move", json=REQUEST),
        page.post("/api/move", json={}),
        page.post("/api/move", json=REQUEST, headers={"Host": "rebound.example"}),
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 400, 403]
    assert answers[1].headers["access-control-allow-private-network"] == "true"
    for answer in answers:
        assert answer.headers["access-control-allow-origin"] == GAME
        assert "access-control-allow-credentials" not in answer.headers


@pytest.mark.parametrize(
    ("origin", "allowed", "path"),
    [
        (GAME, [], "/api/move"),
        (GAME, [GAME], MATCHES),
        (GAME, [GAME], "/openapi.json"),
        ("http://game.example", [GAME], "/api/move"),
        (f"{GAME}.evil.example", [GAME], "/api/move"),
        ("null", [GAME], "/api/move"),
    ],
)
def test_no_other_page_and_no_other_route_is_opened(client, origin, allowed, path):
    page = page_at(origin, client, allowed)
    for answer in (page.options(path, headers=PREFLIGHT), page.post(path, json=REQUEST), page.get(path)):
        assert answer.status_code == 403
        assert "access-control-allow-origin" not in answer.headers


def test_an_origin_is_read_as_a_browser_would_send_it():
    typed = [
        " HTTPS://Game.Example:443/ ",
        "http://localhost:5173",
        "http://[::1]:80",
        "capacitor://localhost",
    ]
    assert parse_origins(typed) == [GAME, "http://localhost:5173", "http://[::1]", "capacitor://localhost"]


@pytest.mark.parametrize("typed", ["*", "null", "game.example", f"{GAME}/play", "https://*.example", ""])
def test_what_is_no_origin_is_refused(typed):
    with pytest.raises(BriscolaError, match="is not an origin"):
        parse_origins([typed])
