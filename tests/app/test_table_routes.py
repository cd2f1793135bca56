import json
import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from table_fixtures import MATCHES, Lowest, PlainCoach, deck_from, seeded_deck

from briscola_env import action_text, replay
from briscola_env.app.web import database, searches, store
from briscola_env.game.match import Match
from briscola_env.game.options import Options


def begin(client, **options):
    response = client.post(MATCHES, json=options)
    assert response.status_code == 201, response.text
    return response.json()


def url(match):
    return f"{MATCHES}/{match['id']}"


def send(client, match, action, **more):
    return client.post(url(match), json={"revision": match["revision"], "action": action, **more})


def step(client, match):
    if match["phase"] == "your_turn":
        return send(client, match, "play", move=match["scene"]["hands"][0][0])
    return send(client, match, "continue")


def finish_hand(client, match):
    while not match["count"]:
        match = step(client, match).json()["match"]
    return match


def cards_in(response):
    return set(re.findall(r'"([24567JQK3A][DHCS])"', response.text))


@pytest.mark.parametrize("players", [2, 4])
def test_no_response_holds_a_hidden_card(client, players):
    match = begin(client, num_players=players)
    shadow = Match(Options(players), seeded_deck(0), players - 1)
    known = {shadow.view(0).turned_up}
    while not match["count"]:
        if match["phase"] == "your_turn":
            known |= set(shadow.view(0).hand)
            responses = [send(client, match, "hint"), send(client, match, "play", move="x2")]
        else:
            responses = [send(client, match, "play", move="x2"), send(client, match, "hint")]
        responses += [client.get(path) for path in (MATCHES, url(match), f"{url(match)}/record")]
        responses += [send(client, match, "cards_left"), client.get(f"{url(match)}/reviews/1")]
        assert set().union(*map(cards_in, responses)) <= set(map(action_text, known))

        response = step(client, match)
        match = response.json()["match"]
        if match["phase"] == "your_turn":
            known |= set(shadow.view(0).hand)
        while len(shadow.deals[0].moves) < players * sum(match["scene"]["tricks"]) + len(
            match["scene"]["trick"]
        ):
            shadow.play(Lowest().act(shadow.view(shadow.turn)))
        known |= set(shadow.deals[0].moves)
        assert cards_in(response) <= set(map(action_text, known))


def test_a_record_in_mid_match_has_the_finished_hands_only(client):
    match = finish_hand(client, begin(client))
    match = step(client, match).json()["match"]
    response = client.get(f"{url(match)}/record")
    assert "attachment" in response.headers["content-disposition"]
    assert len(response.json()["hands"]) == 1
    assert len(list(replay(response.json()))) == 40
    assert len(client.get(f"{url(match)}/reviews/1").json()["verdicts"]) == 20
    for hand in ("2", "0", "-1", "x"):
        assert client.get(f"{url(match)}/reviews/{hand}").status_code == 404


def test_a_review_is_sent_even_if_its_figure_cannot_be_stored(client, tmp_path):
    match = finish_hand(client, begin(client))
    with closing(sqlite3.connect(tmp_path / "matches.sqlite3", isolation_level=None)) as other_program:
        other_program.execute("DROP TABLE given_away")
    assert client.get(f"{url(match)}/reviews/1").json()["given_away"] == 9.5


def test_a_finished_match_is_listed_and_takes_no_more_moves(client):
    match = finish_hand(client, begin(client, best_of=1))
    assert "the game is over" in send(client, match, "continue").json()["detail"]
    newer = begin(client)
    listed = client.get(MATCHES).json()["matches"]
    assert [(entry["id"], entry["phase"]) for entry in listed] == [
        (newer["id"], "your_turn"),
        (match["id"], "match_over"),
    ]


def test_steps_show_the_computers_moves_one_by_one(client):
    answer = step(client, begin(client, num_players=4)).json()
    assert [len(scene["trick"]) for scene in [*answer["steps"], answer["match"]["scene"]]] == [1, 2, 3, 4]


def test_a_match_belongs_to_the_browser_that_began_it(client, tmp_path):
    response = client.post(MATCHES, json={})
    assert {"HttpOnly", "SameSite=strict"} <= set(response.headers["set-cookie"].split("; "))
    token = client.cookies["briscola_token"].encode()
    assert not any(token in path.read_bytes() for path in tmp_path.iterdir())
    match, stranger = response.json(), TestClient(client.app, "http://localhost")
    refused = [stranger.get(url(match)), stranger.delete(url(match)), step(stranger, match)]
    assert [response.status_code for response in refused] == [404] * 3
    assert stranger.get(MATCHES).json()["matches"] == []
    assert client.get(url(match)).json() == match


def test_a_retried_move_plays_once_even_after_an_undo(client):
    match = begin(client)
    played = step(client, match).json()["match"]
    assert step(client, match).status_code == 409
    undone = send(client, played, "undo").json()["match"]
    assert undone["scene"] == match["scene"]
    assert step(client, match).status_code == 409


def test_of_two_moves_at_once_one_is_played(client, roster, monkeypatch):
    match = begin(client)
    both_loaded = threading.Barrier(2, timeout=30)
    monkeypatch.setattr(roster.agents["standard"], "act", lambda view: (both_loaded.wait(), view.hand[0])[1])
    with ThreadPoolExecutor() as pool:
        responses = list(
            pool.map(lambda card: send(client, match, "play", move=card), match["scene"]["hands"][0][:2])
        )
    played, refused = sorted(responses, key=lambda response: response.status_code)
    assert (played.status_code, refused.status_code) == (200, 409)
    assert client.get(url(match)).json() == played.json()["match"]


def test_experts_move_costs_no_analysis(client, roster, shuffler, monkeypatch):
    shuffler.fix(dealer=0)
    monkeypatch.delattr(type(roster.agents["expert"]), "analyse")
    assert len(begin(client, opponent="expert")["scene"]["trick"]) == 1


def test_a_full_line_of_searches_refuses_more_and_holds_up_no_other_table(client, roster, monkeypatch):
    thinking, other = begin(client), begin(client)
    may_finish, answered = threading.Event(), threading.Semaphore(0)
    monkeypatch.setattr(
        roster.coach, "analyse", lambda view: may_finish.wait(60) and PlainCoach().analyse(view)
    )
    with ThreadPoolExecutor(searches.MAX_SEARCHES + 1) as pool:
        hints = [pool.submit(send, client, thinking, "hint") for _ in range(searches.MAX_SEARCHES + 1)]
        for hint in hints:
            hint.add_done_callback(lambda _: answered.release())
        answered.acquire(timeout=60)
        refused = send(client, other, "hint")
        played = step(client, other)
        still_waiting = sum(not hint.done() for hint in hints)
        may_finish.set()
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
    assert (played.json()["match"]["assisted"], still_waiting) == (False, searches.MAX_SEARCHES)
    assert send(client, thinking, "hint").status_code == 200


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"action": "play", "move": "KH"}, "illegal"),
        ({"action": "play", "move": "x2"}, "illegal"),
        ({"action": "play", "move": "8H"}, "not a card"),
        ({"action": "play", "move": None}, "not None"),
        ({"action": "play"}, "needs a move"),
        ({"action": "undo"}, "nothing to undo"),
        ({"action": "continue"}, "no trick"),
        ({"action": ["hint"]}, "unknown action"),
        ({"action": "hint", "revision": "0"}, "revision must be an integer"),
        ({"action": "hint", "deck": []}, "unknown key"),
        ({}, "lacks action"),
    ],
)
def test_a_bad_action_names_its_cause_and_changes_nothing(client, shuffler, body, cause):
    shuffler.fix(deck_from("AH KH 2S 4D 7S 5D AS"))
    match = begin(client)
    response = client.post(url(match), json={"revision": 0, **body})
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert client.get(url(match)).json() == match


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"num_players": 3}, "2 or 4"),
        ({"best_of": None}, "best_of must be an integer"),
        ({"trump_exchange": "yes"}, "true or false"),
        ({"opponent": "expert:9999"}, "unknown agent"),
        ({"partner": "os:getcwd"}, "unknown agent"),
        ({"seed": 1}, "unknown key"),
        ({"\ud800": 1}, "unknown key"),
        ([], "must be an object"),
    ],
)
def test_bad_options_begin_no_match(client, options, cause):
    response = client.post(MATCHES, content=json.dumps(options))
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert client.get(MATCHES).json()["matches"] == []


@pytest.mark.parametrize(
    ("limit", "holder"), [("MAX_MATCHES_PER_OWNER", "browser"), ("MAX_MATCHES", "server")]
)
def test_at_the_limit_a_new_match_is_refused_until_one_is_deleted(client, monkeypatch, limit, holder):
    monkeypatch.setattr(store, limit, 1)
    match = step(client, begin(client)).json()["match"]
    response = client.post(MATCHES, json={})
    assert response.status_code == 409
    assert f"this {holder} has reached its limit of 1" in response.json()["detail"]
    assert client.delete(url(match)).status_code == 204
    begin(client)


def test_a_match_whose_agent_has_gone_waits_for_it(client, roster):
    match = begin(client, opponent="easy")
    del roster.agents["easy"]
    assert "no longer has the agent 'easy'" in step(client, match).json()["detail"]
    assert not client.get(MATCHES).json()["matches"][0]["playable"]
    assert client.get(url(match)).json() == match


def test_on_a_full_server_the_oldest_unplayed_match_gives_way(client, monkeypatch):
    monkeypatch.setattr(store, "MAX_MATCHES", 3)
    played, unplayed = step(client, begin(client)).json()["match"], begin(client)
    strangers = [TestClient(client.app, "http://localhost") for _ in range(4)]
    newest = [begin(stranger) for stranger in strangers]
    kept = [stranger.get(url(match)).is_success for stranger, match in zip(strangers, newest, strict=True)]
    assert kept == [False, False, True, True]
    assert (client.get(url(played)).json(), client.get(url(unplayed)).status_code) == (played, 404)


@pytest.mark.parametrize(
    "record", ["substr(record, 1, 99)", "'[]'", "x'ff00'", "replace(record, 'deck', 'dock')"]
)
def test_a_damaged_match_is_listed_as_such_and_can_be_deleted(client, tmp_path, record):
    whole, damaged = begin(client), begin(client)
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME, isolation_level=None)) as other:
        other.execute(f"UPDATE matches SET record = {record} WHERE id = ?", (damaged["id"],))
    assert [match.get("damaged") for match in client.get(MATCHES).json()["matches"]] == [True, None]
    assert client.get(url(damaged)).json()["code"] == "damaged"
    assert client.delete(url(damaged)).status_code == 204
    assert [match["id"] for match in client.get(MATCHES).json()["matches"]] == [whole["id"]]


def test_while_another_program_locks_the_database_reads_go_on_and_a_move_gets_a_503(
    client, tmp_path, monkeypatch
):
    match = begin(client)
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(database, "LOCK_PATIENCE", 0.05)
        assert step(client, match).status_code == 503
        monkeypatch.setattr(database, "LOCK_PATIENCE", 600)
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(step, client, match)
            for _ in range(20):
                assert client.get(url(match)).json() == match
            assert not waiting.done()
            other.execute("ROLLBACK")
    assert waiting.result().status_code == 200


def test_an_agent_has_one_player_for_a_hand_and_a_fresh_one_after_an_undo(client, roster, shuffler):
    class Counting(Lowest):
        moves = 0

        def new_hand(self):
            players.append(Counting())
            return players[-1]

        def act(self, view):
            self.moves += 1
            return super().act(view)

    players, roster.agents["standard"] = [], Counting()
    shuffler.fix(dealer=0)
    match = step(client, finish_hand(client, begin(client))).json()["match"]
    match = send(client, step(client, match).json()["match"], "undo").json()["match"]
    finish_hand(client, match)
    assert [player.moves for player in players] == [20, 1, 20]


@pytest.mark.parametrize("fault", [lambda view: 1 / 0, lambda view: 41], ids=["raises", "illegal"])
def test_a_failing_agent_leaves_the_match_as_it_was(client, roster, monkeypatch, fault):
    match = begin(client)
    monkeypatch.setattr(roster.agents["standard"], "act", fault)
    refused = step(client, match)
    assert (refused.json()["code"], cards_in(refused)) == ("agent_failed", set())
    monkeypatch.undo()
    assert step(client, match).status_code == 200
