import json
import shutil

import pytest
from table_fixtures import MATCHES, VIEW

from briscola_env import BriscolaError, View, action_text
from briscola_env.agents import load
from briscola_env.agents.registry import BUILT_IN, level_path
from briscola_env.app.web.roster import Roster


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
    ("agent", "changes", "cause"),
    [
        ("expert", {"seat": 1}, "not on turn"),
        ("greedy", {"seat": 1}, "not on turn"),
        ("expert", {"hand": ["AH", "3C", "KD"]}, "KD has been played"),
        ("run-a", {}, "run-a was trained for 4 players"),
    ],
)
def test_a_view_that_cannot_be_answered_names_the_cause(client, agent, changes, cause):
    response = client.post("/api/move", json={"agent": agent, "view": VIEW | changes})
    assert response.status_code == 400
    assert cause in response.json()["detail"]


def test_openapi_describes_the_route_with_an_example_that_works(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert list(paths) == ["/api/move"]
    body = paths["/api/move"]["post"]["requestBody"]["content"]["application/json"]
    assert body["schema"]["properties"]["agent"]["enum"] == [*BUILT_IN, "run-a", "mine"]
    assert body["schema"]["properties"]["view"]["required"] == list(View.from_dict(VIEW).to_dict())
    assert client.post("/api/move", json=body["example"]).status_code == 200


def test_a_hosts_checkpoint_is_offered_at_its_own_table_size(client):
    assert {"name": "run-a", "num_players": [4]} in client.get(MATCHES).json()["agents"]
    assert client.post(MATCHES, json={"num_players": 4, "partner": "run-a"}).status_code == 201
    assert "not trained for 2" in client.post(MATCHES, json={"opponent": "run-a"}).json()["detail"]


@pytest.mark.parametrize(("name", "cause"), [("Expert", "already an agent"), ("<b>", "cannot name an agent")])
def test_a_hosts_checkpoint_needs_a_plain_name_of_its_own(checkpoint, name, cause):
    with pytest.raises(BriscolaError, match=cause):
        Roster([f"{name}={checkpoint}"])
