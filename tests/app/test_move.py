import json
import os
import shutil
import subprocess
from contextlib import closing

import pytest
from command_line import BRISCOLA
from fastapi.testclient import TestClient
from table_fixtures import MATCHES, VIEW

from briscola_env import BriscolaError, Game, View, action_text
from briscola_env.agents import load
from briscola_env.agents.registry import BUILT_IN, level_path
from briscola_env.agents.search.expert import Expert
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.server import create_app
from briscola_env.app.web.store import Store

BIDDING = {
    "variant": "chiamata",
    "dealer": 4,
    "seat": 1,
    "hand": ["2D", "7D", "AD", "4H", "QH", "5C", "3C", "JS"],
    "moves": ["bid K"],
}
PLAYING = BIDDING | {"moves": ["bid K", "pass", "pass", "pass", "pass", "call H", "2S"]}


def view_with_the_partners_cards():
    game = Game(4, partners_show=True, seed=0)
    for _ in range(29):
        game.play(game.legal_actions[0])
    return game.view(game.turn).to_dict()


@pytest.fixture
def checkpoint(tmp_path):
    (tmp_path / "Run-A").mkdir()
    return shutil.copy(level_path("easy", 4), tmp_path / "Run-A" / "policy.safetensors")


@pytest.fixture
def roster(checkpoint):
    return Roster([str(checkpoint), f"mine={level_path('easy', 2)}"])


@pytest.mark.parametrize("name", [*BUILT_IN, "mine"])
def test_every_agent_answers_without_a_token(client, name):
    response = client.post("/api/move", json={"agent": name, "view": VIEW})
    answer = response.json()
    assert answer["move"] == action_text(answer["action"])
    assert answer["move"] in VIEW["hand"]
    assert ("chances" in answer) == (name == "expert")
    assert "set-cookie" not in response.headers


def test_the_route_and_the_command_give_experts_move_and_chances(client, run_briscola, tmp_path):
    answer = client.post("/api/move", json={"agent": "expert", "view": VIEW}).json()
    assert answer["action"] == load("expert", seed=0).act(View.from_dict(VIEW))
    assert sorted(answer["chances"]) == sorted(VIEW["hand"])
    assert all(0 <= chance <= 1 for chance in answer["chances"].values())
    (tmp_path / "view.json").write_text(json.dumps(VIEW), "utf-16")
    assert json.loads(run_briscola("advise", tmp_path / "view.json")[0]) == answer
    assert json.loads(run_briscola("advise", typed=json.dumps({"view": VIEW}))[0]) == answer


def both_answers(client, run_briscola, view):
    answer = client.post("/api/move", json={"view": view}).json()
    assert json.loads(run_briscola("advise", typed=json.dumps(view))[0]) == answer
    return answer


@pytest.mark.parametrize("name", sorted(set(BUILT_IN) - {"expert"}))
def test_an_agent_that_does_not_search_gives_its_bid_alone(client, name):
    answer = client.post("/api/move", json={"agent": name, "view": BIDDING}).json()
    assert answer == {"action": answer["action"], "move": action_text(answer["action"])}
    assert answer["action"] in View.from_dict(BIDDING).legal_actions


@pytest.mark.parametrize("view", [BIDDING, PLAYING], ids=["bidding", "playing"])
def test_expert_gives_chiamatas_values_and_after_the_call_the_partners_chances(client, run_briscola, view):
    answer, analysis = (
        both_answers(client, run_briscola, view),
        load("expert", 0).analyse(View.from_dict(view)),
    )
    values = {action_text(action): value for action, value in analysis.values.items()}
    assert answer.pop("values") == pytest.approx(values, abs=1e-4)
    if view is PLAYING:
        assert answer.pop("partner_chances") == pytest.approx(analysis.partner_chances, abs=1e-4)
    assert answer == {"action": analysis.action, "move": action_text(analysis.action)}


def test_the_partners_cards_reach_experts_search(client, run_briscola):
    view = view_with_the_partners_cards()
    chances = both_answers(client, run_briscola, view)["chances"]
    assert sorted(chances) == sorted(view["hand"])
    del view["partner_hand"]
    assert both_answers(client, run_briscola, view)["chances"] != chances


@pytest.mark.parametrize("effort", ["", ":2"])
@pytest.mark.parametrize(
    ("players", "view", "cause"),
    [(2, BIDDING, "2 players, not Chiamata"), (5, VIEW, "Chiamata, not 2 players")],
)
def test_a_checkpoint_of_the_other_game_gets_one_line(run_briscola, players, view, cause, effort):
    spec = f"{level_path('easy', players)}{effort}"
    said = run_briscola("advise", "--agent", spec, typed=json.dumps(view))
    assert said == ("", f"error: {spec} was trained for {cause}")


def test_the_commands_option_comes_before_the_requests_agent(run_briscola):
    output, _ = run_briscola(
        "advise", "--agent", "greedy", typed=json.dumps({"agent": "expert", "view": VIEW})
    )
    assert list(json.loads(output)) == ["action", "move"]


@pytest.mark.parametrize("spec", ["expert:5", "os:getcwd", str(level_path("easy", 2)), "", 3])
def test_a_request_cannot_name_a_path_a_module_or_an_effort(client, run_briscola, spec):
    request = {"agent": spec, "view": VIEW}
    response = client.post("/api/move", json=request)
    assert response.status_code == 400
    assert "agent" in response.json()["detail"]
    assert "agent" in run_briscola("advise", typed=json.dumps(request))[1]


@pytest.mark.parametrize(
    ("agent", "view", "cause"),
    [
        ("expert", VIEW | {"seat": 1}, "not on turn"),
        ("greedy", VIEW | {"seat": 1}, "not on turn"),
        ("expert", VIEW | {"hand": ["AH", "3C", "KD"]}, "KD has been played"),
        ("expert", VIEW | {"partner_hand": []}, "needs a table of four"),
        ("expert", VIEW | {"moves": ["pass"]}, "only Chiamata has an auction"),
        ("expert", BIDDING | {"seat": 2}, "not on turn"),
        ("expert", BIDDING | {"moves": ["bid K", "bid A"]}, "must go beyond the last"),
        ("run-a", VIEW, "run-a was trained for 4 players"),
        ("run-a", BIDDING, "run-a was trained for 4 players"),
    ],
)
def test_a_view_that_cannot_be_answered_names_the_cause(client, agent, view, cause):
    response = client.post("/api/move", json={"agent": agent, "view": view})
    assert response.status_code == 400
    assert cause in response.json()["detail"]


def test_openapi_describes_the_route_with_an_example_that_works(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert list(paths) == ["/api/move"]
    body = paths["/api/move"]["post"]["requestBody"]["content"]["application/json"]
    assert body["schema"]["properties"]["agent"]["enum"] == [*BUILT_IN, "run-a", "mine"]
    assert client.post("/api/move", json=body["example"]).status_code == 200
    classic, chiamata = body["schema"]["properties"]["view"]["oneOf"]
    assert view_with_the_partners_cards().keys() <= classic["properties"].keys()
    for schema in classic, chiamata:
        (example,), moves = schema["examples"], schema["properties"]["moves"]["items"]["enum"]
        assert set(schema["required"]) == View.from_dict(example).to_dict().keys()
        assert set(example["moves"]) <= set(moves)
        assert client.post("/api/move", json={"agent": "greedy", "view": example}).json()["move"] in moves


def test_a_hosts_checkpoint_is_offered_at_its_own_table_size(client):
    assert {"name": "run-a", "num_players": [4]} in client.get(MATCHES).json()["agents"]
    assert client.post(MATCHES, json={"num_players": 4, "partner": "run-a"}).status_code == 201
    assert "not trained for 2" in client.post(MATCHES, json={"opponent": "run-a"}).json()["detail"]


@pytest.mark.parametrize(("name", "cause"), [("Expert", "already an agent"), ("<b>", "cannot name an agent")])
def test_a_hosts_checkpoint_needs_a_plain_name_of_its_own(checkpoint, name, cause):
    with pytest.raises(BriscolaError, match=cause):
        Roster([f"{name}={checkpoint}"])


OWN_AGENTS = """
import sys

class Thrifty:
    def act(self, view):
        print("thinking")
        return view.hand[-1]

class Raises:
    def act(self, view):
        raise KeyError("a secret")

class Exits:
    def act(self, view):
        sys.exit(1)

class Cheats:
    def act(self, view):
        return view.unseen[0]

class Counts:
    def act(self, view):
        self.asked = getattr(self, "asked", -1) + 1
        return view.hand[self.asked]

    def new_hand(self):
        return Counts()
"""


@pytest.fixture
def own_agents(tmp_path, monkeypatch):
    (tmp_path / "hosts_agents.py").write_text(OWN_AGENTS)
    monkeypatch.syspath_prepend(tmp_path)


def test_the_host_can_offer_any_spec_with_or_without_a_name(own_agents, checkpoint):
    specs = ["hosts_agents:Thrifty", "expert:0", "easy:temperature=2", f"Deep = {checkpoint}:effort=2"]
    roster = Roster([*specs, f"{checkpoint}:temperature=1"])
    assert dict(list(roster.at_table.items())[3:]) == {
        **dict.fromkeys(["thrifty", "expert-0", "easy-temperature-2"], (2, 4, 5)),
        **dict.fromkeys(["deep", "run-a"], (4,)),
    }
    assert roster.advise("thrifty", View.from_dict(VIEW)) == {"action": 30, "move": "2S"}
    assert "chances" in roster.advise(
        "deep", View.from_dict(VIEW | {"num_players": 4, "moves": [], "seat": 2})
    )


@pytest.mark.parametrize("name", ["Raises", "Exits", "Cheats"])
def test_a_failing_agent_is_logged_and_spoils_no_other_answer(own_agents, name, tmp_path, shuffler, caplog):
    roster = Roster([f"bad=hosts_agents:{name}"])
    roster.warm_up()
    with closing(Store(tmp_path)) as store:
        client = TestClient(create_app(store, roster, shuffler), "http://localhost")
        failed = client.post("/api/move", json={"agent": "bad", "view": VIEW})
        assert client.post("/api/move", json={"agent": "easy", "view": VIEW}).status_code == 200
        assert client.post("/api/move", json={"agent": "bad", "view": VIEW | {"seat": 1}}).status_code == 400
    assert failed.status_code == 502
    assert failed.json()["detail"] == "the agent 'bad' failed to make a legal move: the server's log says why"
    assert "Traceback" in caplog.text


def test_a_matchs_player_keeps_its_memory_and_a_request_has_none(own_agents):
    roster = Roster(["hosts_agents:Counts"])
    first = View.from_dict(VIEW | {"hand": ["KD", "AH", "3C"], "moves": []})
    second, player = View.from_dict(VIEW), roster.player("counts")
    assert [player(first), player(second)] == [first.hand[0], second.hand[1]]
    assert roster.advise("counts", second)["action"] == second.hand[0]


def test_experts_move_at_the_table_needs_no_analysis(roster, monkeypatch):
    monkeypatch.setattr(Expert, "analyse", None)
    assert roster.act("expert", View.from_dict(VIEW)) == load("expert", seed=0).act(View.from_dict(VIEW))


def test_each_line_gets_a_line_and_a_bad_one_an_error(run_briscola):
    request = json.dumps({"agent": "greedy", "view": VIEW})
    bad = [
        "{",
        "",
        "[]",
        json.dumps(VIEW | {"seat": 1}),
        request.replace("greedy", "os:getcwd"),
        "x" * 3_000_000,
    ]
    output, error = run_briscola("advise", "--lines", typed="\ufeff" + "\r\n".join([request, *bad, request]))
    first, *errors, last = map(json.loads, output.splitlines())
    assert (first, last, error) == ({"action": 28, "move": "3C"}, first, None)
    causes = ["not valid JSON", "empty", "must be an object", "not on turn", "unknown agent", "the limit"]
    for answer, cause in zip(errors, causes, strict=True):
        assert cause in answer["error"]


def test_lines_outlive_an_agents_error_but_not_a_bad_spec(run_briscola, own_agents):
    twice = f"{json.dumps(VIEW)}\n" * 2
    output, _ = run_briscola("advise", "--lines", "--agent", "hosts_agents:Raises", typed=twice)
    assert output.splitlines() == ['{"error": "the agent raised KeyError(\'a secret\')"}'] * 2
    assert "unknown agent" in run_briscola("advise", "--lines", "--agent", "nobody", typed=twice)[1]


def test_a_child_process_answers_while_its_input_stays_open(own_agents, tmp_path):
    command = [*BRISCOLA, "advise", "--lines", "--agent", "hosts_agents:Thrifty"]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=buffered, **pipes) as child:
        for _ in range(2):
            print(json.dumps(VIEW), file=child.stdin, flush=True)
            assert json.loads(child.stdout.readline()) == {"action": 30, "move": "2S"}
    assert child.returncode == 0
