"""The site's routes, against the server's, and its stored matches."""

import json
from collections import Counter
from contextlib import closing
from urllib.parse import unquote

import pytest
from fastapi.testclient import TestClient
from in_javascript import CHECKOUT, in_node
from table_fixtures import MATCHES, FixedShuffler, plain_roster

from briscola_env import action_text, replay
from briscola_env.agents import load
from briscola_env.agents.specs import LEVELS
from briscola_env.agents.versions import level_path, newest_version
from briscola_env.app.web.server import create_app
from briscola_env.app.web.store import Store
from briscola_env.game.variants import variant_for

SAMPLE = json.loads((CHECKOUT / "tests/samples/site-matches-v1.json").read_text())
TWO = {"num_players": 2, "best_of": 1, "opponent": "easy"}
REQUESTS = [
    {"num_players": 2, "best_of": 3, "trump_exchange": True, "opponent": "easy"},
    {"num_players": 4, "best_of": 1, "partners_show": True, "opponent": "easy", "partner": "standard"},
    {"num_players": 4, "best_of": 1, "trump_exchange": True, "opponent": "standard", "partner": "easy"},
    {"variant": "chiamata", "hands": 5, "opponent": "easy"},
]
# Every kind of action, at the right moments and the wrong ones. Help begins only after 30 requests.
PLAY_ALL = """
    const played = [];
    for (const request of given) {
      let match;
      do match = await send("POST", "", request);
      while (request.trump_exchange && !match.exchanges.length);
      const log = [[request, match]];
      for (let count = 0; match.phase !== "match_over"; count++) {
        const others = match.choices?.slice(0, 3) ?? match.exchanges.map(({ move }) => move);
        const open = others.length ? others : match.scene.hands[0];
        const help = count > 30 && ["hint", "undo", "continue"][count % 11];
        const looks = count % 9 === 0 && (count > 20 || match.phase !== "your_turn");
        const action = help || (looks ? "cards_left" : match.phase === "your_turn" ? "play" : "continue");
        const move = action === "play" ? (count % 13 ? open[count % open.length] : "AS") : undefined;
        const body = { action, move, revision: match.revision + (count % 17 ? 0 : 1) };
        const answer = await send("POST", `/${match.id}`, body);
        log.push([body, answer]);
        match = answer.match ?? match;
      }
      const listed = (await send("GET")).matches.find(({ id }) => id === match.id);
      const review = await send("GET", `/${match.id}/reviews/1`);
      played.push({ log, listed, review, link: routes.recordLink(match.id) });
    }
    return played;"""


def newest(level, players):
    return level_path(level, players, newest_version(variant_for(players), level))


def on_site(body, given=None):
    """As `in_node`, with the `routes`, `send`, `act` and `step` of one tab of site.js."""
    networks = {level: level for level in LEVELS} | {"expert": "standard"}  # which analyses far sooner
    levels = {
        level: {seats: {"url": str(newest(network, seats)), "name": level} for seats in (2, 4, 5)}
        for level, network in networks.items()
    }
    opening = f"""
        const {{ disk, newTab, plainAction }} = await import("./tests/js/site.js");
        const levels = {json.dumps(levels)}, {{ routes, send, act, step }} = newTab(levels);"""
    return in_node(opening + body, given)


def comparable(answer):
    """Without the ids and times, and without what only the server's search can say."""
    if not isinstance(answer, dict):
        return answer
    return {key: comparable(value) for key, value in answer.items() if key not in ("id", "started", "hint")}


def records_in(link):
    return [json.loads(line) for line in unquote(link["href"].partition(",")[2]).splitlines()]


@pytest.fixture(scope="module")
def played():
    return on_site(PLAY_ALL, REQUESTS)


def test_the_site_answers_as_the_server_does(played, tmp_path):
    roster, shuffler, seen = plain_roster(), FixedShuffler(), Counter()
    roster.agents["standard"] = load("standard")
    with (
        closing(Store(tmp_path)) as store,
        TestClient(create_app(store, roster, shuffler), "http://localhost") as server,
    ):
        for match in played:
            hands = [hand for record in records_in(match["link"]) for hand in record["hands"]]
            shuffler.fix(*(hand["deck"] for hand in hands), dealer=hands[0]["dealer"])
            (request, first), *log = match["log"]
            begun = server.post(MATCHES, json=request).json()
            assert comparable(first) == comparable(begun)
            path = f"{MATCHES}/{begun['id']}"
            for body, answer in log:
                response = server.post(path, json=body)
                refusal = {"status": response.status_code, "code": response.json().get("code")}
                assert {"code": None} | comparable(answer) == (
                    {"code": None} | comparable(response.json()) if response.is_success else refusal
                )
                seen[body["action"], response.status_code] += 1
                seen["exchange"] += body.get("move", "").startswith("x")
            listed = server.get(MATCHES).json()["matches"][0]
            assert list(map(bool, match["listed"]["ended"])) == list(map(bool, listed["ended"]))
            assert comparable(match["listed"] | {"ended": None}) == comparable(listed | {"ended": None})
            record = server.get(f"{path}/record")
            assert records_in(match["link"]) == [json.loads(line) for line in record.text.splitlines()]
            assert match["link"]["download"].partition(".")[2] + '"' in record.headers["content-disposition"]
            review = server.get(f"{path}/reviews/1").json()
            assert match["review"].keys() <= review.keys()
            assert (match["review"]["scenes"], match["review"]["result"]) == (
                review["scenes"],
                review["result"],
            )
            for own, servers in zip(match["review"]["verdicts"], review["verdicts"], strict=False):
                assert own.keys() == servers.keys()
                assert all(own[key] == servers[key] for key in ("scene", "trick", "played"))
    tried = [(action, status) for action in ("play", "undo", "hint", "continue") for status in (200, 400)]
    assert [kind for kind in [*tried, ("play", 409), ("cards_left", 200), "exchange"] if not seen[kind]] == []


def test_a_hint_and_a_review_give_experts_move_with_the_top_figure(played):
    for match in played:
        hints = [answer["hint"] for _, answer in match["log"] if "hint" in answer]
        assert all(
            hint["chances"][hint["move"]] == max(hint["chances"].values())
            for hint in hints
            if "chances" in hint
        )
    (record,), review = records_in(played[0]["link"]), played[0]["review"]
    views = [view for view, _ in replay(record | {"hands": record["hands"][:1]}) if view.seat == 0]
    experts = [action_text(load("standard").act(view)) for view in views]
    assert [verdict["best"] for verdict in review["verdicts"]] == experts
    costs = [verdict["cost"] for verdict in review["mistakes"]]
    assert costs == sorted(costs, reverse=True) != []
    for verdict in review["mistakes"]:
        loss = verdict["chances"][verdict["best"]] - verdict["chances"][verdict["played"]]
        assert verdict["cost"] == pytest.approx(loss, abs=1e-4)
    assert review["given_away"] == pytest.approx(sum(costs))


def test_the_chance_given_away_is_the_reviews_and_is_kept():
    body = """
        let match = await send("POST", "", given);
        const tooSoon = await send("GET", `/${match.id}/reviews/1`);
        while (!match.count) match = await step(match);
        const quick = await send("GET", `/${match.id}/reviews/1/given-away`);
        const [{ given_away, judged_by }] = (await newTab(levels).send("GET")).matches;
        const review = await send("GET", `/${match.id}/reviews/1`);
        return [tooSoon, quick, given_away, judged_by, review.given_away];"""
    too_soon, quick, kept, judges, reviews = on_site(body, TWO)
    assert too_soon == {"status": 404}
    assert quick == {"given_away": reviews, "judged_by": "expert"}
    assert (kept, judges) == ([reviews], ["expert"])
    assert reviews > 0


def test_of_two_tabs_that_move_at_once_one_is_refused_and_a_mark_is_never_lost():
    body = """
        const other = newTab(levels);
        let match;
        do match = await send("POST", "", given);
        while (match.scene.dealer !== 3);
        const [first, second] = match.scene.hands[0];
        const both = await Promise.all([act(match, "play", first), other.act(match, "play", second)]);
        let next = await send("GET", `/${match.id}`);
        while (next.phase !== "your_turn" || next.scene.trick.length === 3) next = await step(next);
        const fetchLevel = fetch;
        globalThis.fetch = (path) => act(next, "cards_left").then(() => fetchLevel(path));
        const { assisted } = await newTab(levels).step(next);
        return [both.map(({ code }) => code ?? "moved"), assisted];"""
    codes, is_marked = on_site(body, TWO | {"num_players": 4, "partner": "easy"})
    assert sorted(codes) == ["moved", "moved_on"]
    assert is_marked


def test_a_full_store_keeps_the_match_until_there_is_room():
    body = """
        const old = await send("POST", "", given);
        let match = await send("POST", "", given);
        disk.isFull = true;
        match = await step(await step(match));
        const inNewTab = () => newTab(levels).send("GET", `/${match.id}`);
        const revisions = async () => [routes.store.isSaved, (await inNewTab()).revision];
        const whileFull = await revisions();
        disk.isFull = false;
        await send("DELETE", `/${old.id}`);
        return [match.revision, whileFull, await revisions(), (await send("GET")).matches.length];"""
    assert on_site(body, TWO) == [2, [False, 0], [True, 2], 1]


def test_the_matches_of_version_1_open_whole_and_play_on():
    body = """
        Object.assign(localStorage, given);
        const { matches } = await send("GET");
        const states = await Promise.all(matches.map(({ id }) => send("GET", `/${id}`)));
        const next = await Promise.all(states.filter(({ phase }) => phase !== "match_over").map(step));
        return [matches, states, next.length, next.every(Boolean)];"""
    matches, states, *played_on = on_site(body, SAMPLE["storage"])
    for found, expected in zip(matches + states, SAMPLE["listed"] + SAMPLE["states"], strict=True):
        assert {key: found[key] for key in expected} == expected
    assert played_on == [2, True]


def test_a_damaged_match_hides_no_other_and_a_newer_one_is_left_alone():
    key, text = min(SAMPLE["storage"].items())
    whole = json.loads(text)
    first, *_ = whole["records"]
    damaged = [
        "",
        "null",
        text[:-20],
        *(json.dumps(whole | {name: None}) for name in ("format", "revision", "options", "ended", "records")),
        json.dumps(whole | {"records": []}),
        json.dumps(whole | {"records": [first | {"hands": [first["hands"][0] | {"moves": ["AS", "AS"]}]}]}),
        json.dumps(whole | {"records": [first | {"hands": [first["hands"][0] | {"moves": []}]}, first]}),
        json.dumps(whole | {"options": whole["options"] | {"num_players": 4}}),
        json.dumps(whole | {"options": whole["options"] | {"length": 2}}),
    ]
    stored = {f"briscola-match-{number:016x}": text for number, text in enumerate(damaged)}
    stored |= {
        key: text,
        f"briscola-match-{99:016x}": json.dumps(whole | {"version": 2}),
        "briscola-match-?": "",
    }
    body = """
        Object.assign(localStorage, given);
        const refusals = await Promise.all(["00", "63"].map((id) => send("GET", `/${id.padStart(16, "0")}`)));
        await send("DELETE", `/${"0".repeat(16)}`);
        return [(await send("GET")).matches.map(({ damaged }) => Boolean(damaged)), refusals];"""
    listed, refusals = on_site(body, stored)
    assert listed == [False] + [True] * (len(damaged) - 1)
    assert [refusal["code"] for refusal in refusals] == ["damaged", "newer"]
