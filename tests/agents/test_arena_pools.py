"""Pools of opponents, and files that change while they are played."""

import json
import shutil
from collections import Counter

import gymnasium
import numpy as np
import pytest
from typer.testing import CliRunner

from briscola_env import BriscolaError, replay
from briscola_env.agents import compare, evaluate, load, round_robin
from briscola_env.agents.registry import level_path
from briscola_env.app.cli import app


def seats_in(path):
    return [json.loads(line)["seats"] for line in path.read_text().splitlines()]


def test_a_deal_draws_one_opponent_for_the_whole_other_side(tmp_path):
    table = {"num_players": 4, "partner": ["greedy", "easy"], "hands": 1200}
    result = evaluate("easy", {"heuristic": 3, "greedy": 1}, records=tmp_path / "games", **table)
    seats = seats_in(tmp_path / "games")
    drawn = [{*first[1::2], *second[::2]} for first, second in zip(seats[::2], seats[1::2], strict=True)]
    assert {len(names) for names in drawn} == {1}
    assert (result.opponent, result.versions["opponent"]) == ("heuristic or greedy", None)
    assert result.by_opponent["greedy"].hands == pytest.approx(300, abs=60)
    for name, own in result.by_opponent.items():
        met = np.array([names == {name} for names in drawn])
        assert (own.scores == evaluate("easy", name, **table).scores[met]).all()
        assert result.to_dict()["by_opponent"][name]["versions"]["opponent"] == f"{name}-v1"
        assert f"against {name}, in {own.hands}" in str(result)


def test_in_chiamata_a_deal_draws_for_each_seat(tmp_path):
    path, pool = tmp_path / "games", ["easy-v1", "greedy", "heuristic"]
    evaluate("standard-v1", pool, variant="chiamata", hands=500, records=path)
    seats = np.array(seats_in(path)).reshape(100, 5, 5)
    assert (seats.diagonal(axis1=1, axis2=2) == "standard-v1").all()
    assert {len(set(deal[:, seat])) for deal in seats for seat in range(5)} == {2}
    assert Counter(seats.ravel())["greedy"] == pytest.approx(2000 / 3, rel=0.2)
    assert sum(len(set(deal[0, 1:])) == 1 for deal in seats) < 15  # one in 27 by chance
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert len({str(record["hands"]) for record in records}) > 490
    agents = {name: load(name) for name in (*pool, "standard-v1")}
    for record in records[:5]:
        assert all(agents[record["seats"][view.seat]].act(view) == move for view, move in replay(record))


def test_a_pool_of_one_is_that_agent_and_a_bad_pool_is_refused():
    assert (
        evaluate("greedy", ["random"], hands=20).to_dict() == evaluate("greedy", "random", hands=20).to_dict()
    )
    for pool, message in (
        ([], "opponents is empty"),
        ({"easy": 0}, "positive"),
        (["self"], "only the trainer"),
    ):
        with pytest.raises(BriscolaError, match=message):
            evaluate("greedy", pool)


def test_a_pools_bad_answers_are_the_opponents():
    class Silent:
        def act(self, view):
            return None

    result = evaluate("greedy", ["greedy", Silent()], hands=20, on_illegal="forfeit")
    assert result.illegal_by == {"agent": 0, "opponent": result.by_opponent["Silent"].hands, "partner": 0}


def test_repeating_against_makes_a_pool():
    command = "arena easy greedy --against random --against heuristic --hands 40 --json"
    printed = json.loads(CliRunner().invoke(app, command.split()).stdout)
    assert printed == compare("easy", "greedy", ["random", "heuristic"], hands=40).to_dict()


@pytest.fixture
def latest(tmp_path):
    """A checkpoint, and a function that replaces it as a live run does."""
    path = shutil.copy(level_path("easy", 2), tmp_path / "latest.safetensors")
    return path, lambda *_: shutil.copy(level_path("standard", 2), path)


def test_the_arena_reads_a_file_once(latest):
    path, replace = latest
    played = round_robin(["greedy", "heuristic", path], hands=100, progress=replace)
    assert [each.score for each in played.results] == [
        each.score for each in round_robin(["greedy", "heuristic", "easy-v1"], hands=100).results
    ]


def test_an_environment_reads_a_file_once(latest):
    def hand():
        env.reset(seed=0)
        while not env.step(env.action_masks().argmax())[2]:
            pass
        return env.record()

    path, replace = latest
    env = gymnasium.make("Briscola-v0", opponent=f"{path}:temperature=1")
    before = hand()
    replace()
    assert hand() == before
    env.set_opponent(f"{path}:temperature=1")
    assert hand() != before
