import hashlib
import json

import pytest
from command_line import briscola, refusal
from typer.testing import CliRunner

from briscola_env import BriscolaError
from briscola_env.agents import compare, evaluate, pool
from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.agents.registry import BUILT_IN, level_path
from briscola_env.app.cli import app


def output(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False).stdout


def test_the_arena_prints_what_evaluate_returns():
    command = (
        "arena heuristic greedy --players 4 --hands 100 --exchange --best-of 3 --partner random --seed 2"
    )
    table = {"num_players": 4, "trump_exchange": True, "best_of": 3, "partner": "random"}
    result = evaluate("heuristic", "greedy", hands=100, seed=2, **table)
    assert json.loads(output(command + " --json")) == result.to_dict()
    assert output(command) == f"{result}\n"
    assert f"{result.wins} wins, 0 draws, {result.losses} losses in 100 matches" in str(result)


def test_three_agents_play_a_round_robin():
    lines = output("arena random heuristic greedy --hands 200").splitlines()
    assert [line.split()[1] for line in lines[1:4]] == ["heuristic", "greedy", "random"]
    assert f"{100 * evaluate('heuristic', 'greedy', hands=200).score:.1f} ±" in lines[1]


def test_the_suite_names_its_version_and_the_checkpoints(monkeypatch):
    monkeypatch.setitem(SCORINGS["classic"].suites, 1, SCORINGS["classic"].suites[1]._replace(hands=2))
    suite = json.loads(output("arena greedy --suite-version 1 --json"))
    digest = hashlib.sha256(level_path("expert", 2).read_bytes()).hexdigest()
    assert suite["suite_version"] == 1
    assert suite["checkpoints"]["expert-2p.safetensors"] == digest
    assert [result["opponent"] for result in suite["results"]] == list(BUILT_IN)
    assert [result["versions"]["opponent"] for result in suite["results"]] == [f"{n}-v1" for n in BUILT_IN]
    assert digest in output("arena greedy --suite-version 1")


def test_a_common_opponent_compares_pools_or_meets_every_team():
    gap = compare("greedy", "easy", against="random", hands=100)
    assert json.loads(output("arena greedy easy --against random --hands 100 --json")) == gap.to_dict()
    assert output("arena greedy easy --against random --hands 100") == (
        f"{gap}\nVersions: greedy-v1, random-v1, easy-v2\n"
    )
    pooled = pool(["greedy", "easy", "random"], hands=100)
    assert json.loads(output("arena greedy easy random --pool --hands 100 --json")) == pooled.to_dict()
    team = evaluate("greedy", "random", partner="easy", num_players=4, hands=100)
    lines = output("arena greedy easy --cross-play --against random --hands 100").splitlines()
    assert lines[1].split()[1::3] == ["greedy", f"{100 * team.score:.1f}"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("arena greedy", "at least two"),
        ("arena greedy --suite --seed 0", "the suite is fixed"),
        ("arena greedy random greedy", "twice"),
        ("arena greedy --suite-version 3", "no suite version 3"),
        ("arena greedy --suite --against easy", "the suite is fixed"),
        ("arena greedy easy --pool --cross-play", "cannot go together"),
        ("arena greedy easy --cross-play --players 2", "needs four players"),
        ("play --variant chiamata --partner easy", "Chiamata takes no partner"),
        ("play --partner easy", "--partner needs a table of four players"),
        ("arena greedy easy --cross-play --partner easy --partner easy", "twice"),
        ("arena greedy easy random --against heuristic", "add --pool"),
        ("arena greedy random easy --partner easy --players 4", "not with a round robin"),
        ("train --set width", "KEY=VALUE"),
        ("train --set widht=8", "did you mean 'width'"),
        ("train --config absent.toml", "cannot read absent.toml"),
        ("exploit greedy --hands 3", "even"),
    ],
)
def test_a_bad_command_names_its_fault(command, message):
    with pytest.raises(BriscolaError, match=message):
        output(command)


def test_an_error_is_one_line_with_no_traceback():
    assert (
        refusal(briscola("arena", "exprt", "greedy"))
        == "error: unknown agent 'exprt'; did you mean 'expert'?\n"
    )


def test_exploit_finds_the_weakness_of_random_play(tmp_path):
    small = "--set width=64 --set hands_per_round=64 --set minibatches=2"
    report = json.loads(
        output(f"exploit random --decisions 200k --hands 1000 --out {tmp_path} {small} --json")
    )
    assert report["opponent"] == "random"
    assert report["score"] > 0.75 > report["curve"][0]["score"]
