"""Partners and opponents."""

import hashlib
import os
import random
import shutil
import signal
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import torch
from training import FLAGS, SAMPLES, SHORT, after_round, assert_same_run, command

from briscola_env import BriscolaError
from briscola_env.agents import evaluate, load
from briscola_env.agents.networks.checkpoint import load_checkpoint
from briscola_env.agents.registry import level_path, name_of
from briscola_env.app.commands.train import gather_settings
from briscola_env.train import loop, run, scoring, train
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import checked_settings, read_settings, with_defaults
from briscola_env.train.plan import plan_new
from briscola_env.train.ppo import Learner
from briscola_env.train.seating import LEARNER

FOUR = SHORT | {"players": 4}


class Lowest:
    """It plays its first legal move, and notes the seats that it was asked about."""

    def __init__(self):
        self.seats = set()

    def act(self, view):
        self.seats.add(view.seat)
        return view.legal_actions[0]


def learner_for(**settings):
    return Learner(plan_new(checked_settings(FOUR | settings, "settings"), None), Cluster())


def tables(fixed):
    """For each hand, who sits in each seat."""
    names = {LEARNER: "self"} | {place: agent.name for place, agent in enumerate(fixed.agents)}
    return [tuple(names[place] for place in hand) for hand in fixed.seated.tolist()]


def test_each_hand_draws_a_partner_and_an_opponent_by_their_weights():
    pools = {"partner": ["greedy", "self"], "opponent": {"self": 3, "random": 1}}
    drawn = Counter()
    for table in tables(learner_for(hands_per_round=8000, **pools).seating.draw(0, np.random.default_rng(0))):
        drawn[max(table[turn:] + table[:turn] for turn in range(4))] += 1 / 8000
    expected = {
        ("self", "self", "self", "self"): 3 / 8,
        ("self", "self", "self", "greedy"): 3 / 8,
        ("self", "random", "self", "random"): 1 / 8,
        ("self", "random", "greedy", "random"): 1 / 8,
    }
    assert drawn == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("pools", "seats"),
    [({"opponent": "greedy"}, 2), ({"partner": "easy"}, 3), ({"partner": "easy", "opponent": "easy"}, 1)],
)
def test_only_the_learners_own_moves_are_decisions(pools, seats):
    learner = learner_for(exchange_share=0, **pools)
    learner.train_round()
    assert learner.progress.decisions == 16 * 9 * seats


def test_the_league_seats_every_kind_of_player_as_opponent_and_as_partner():
    seating, rng = learner_for(hands_per_round=64, league_share=0.5).seating, np.random.default_rng(0)
    rounds = [seating.draw(0.5, rng) for _ in range(60)]
    kinds = {(fixed.kind, type(fixed.agents[0].agent).__name__) for fixed in rounds}
    assert kinds == {
        (0, "NetworkAgent"),
        (1, "HeuristicAgent"),
        *((k, "RuleOfThumbAgent") for k in (2, 3, 4)),
    }
    seats = np.concatenate([fixed.seated != LEARNER for fixed in rounds])
    assert seats.any(axis=1).mean() == pytest.approx(0.5, abs=0.03)
    taken = {tuple(np.flatnonzero(hand)) for hand in seats}
    assert taken == {(), (0, 2), (1, 3), (2,), (3,), (1, 2, 3), (0, 2, 3)}


def test_at_a_table_of_two_league_share_is_a_pool_with_the_league_in_it(tmp_path):
    train(SHORT | {"league_share": 0.25}, out=tmp_path / "share")
    train(SHORT | {"opponent": {"League": 1, "self": 3}}, out=tmp_path / "pool")
    assert_same_run(tmp_path / "share", tmp_path / "pool")


@pytest.mark.parametrize(
    ("text", "pool"),
    [
        (" easy ", "easy"),
        (
            '["a/b.safetensors:actor=m:N,temperature=1", "Self"]',
            ["a/b.safetensors:actor=m:N,temperature=1", "self"],
        ),
        ("[easy, expert:0]", ["easy", "expert:0"]),
        ("{self = 3, easy = 1}", {"self": 3, "easy": 1}),
        (
            '{"self": 2, " SELF": 1, "C:\\\\è \\"x\\".safetensors": 1e-5}',
            {"self": 3, 'C:\\è "x".safetensors': 1e-5},
        ),
    ],
)
def test_a_pool_reads_the_same_from_a_flag_from_python_and_from_a_written_file(tmp_path, text, pool):
    settings = gather_settings(None, [f"partner={text}", "players=4"])
    assert (
        settings == checked_settings({"partner": pool, "players": 4}, "it") == {"partner": pool, "players": 4}
    )
    (tmp_path / "config.toml").write_text(with_defaults(settings).to_toml(), "utf-8")
    assert read_settings(tmp_path / "config.toml")["partner"] == pool


def test_a_pools_files_stay_frozen_and_a_run_resumes_to_the_same_result(tmp_path, monkeypatch):
    files = [tmp_path / folder / "policy.safetensors" for folder in "ab"]
    for file, level in zip(files, ("easy", "standard"), strict=True):
        file.parent.mkdir()
        shutil.copy(level_path(level, 4), file)
    settings = FOUR | {"partner": [*files, "random"], "opponent": {"self": 1, "league": 1, files[0]: 2}}
    with monkeypatch.context() as patch:
        after_round(patch, 1, lambda: shutil.copy(files[0], files[1]))
        whole = train(settings, out=tmp_path / "whole")
    with pytest.raises(
        BriscolaError, match=r"the partner .*b.policy.safetensors is not the file that the run"
    ):
        train({"decisions": 5000}, out=whole.parent, resume=True)

    shutil.copy(level_path("standard", 4), files[1])
    after_round(monkeypatch, 3, lambda: signal.raise_signal(signal.SIGINT))
    assert loop.train(tmp_path / "broken", checked_settings(settings, "it")).stopped_by
    with pytest.raises(BriscolaError, match=r"has partner = .* cannot change"):
        train({"partner": files}, out=tmp_path / "broken", resume=True)
    train({"opponent": dict(reversed(settings["opponent"].items()))}, out=tmp_path / "broken", resume=True)
    assert_same_run(whole.parent, tmp_path / "broken")

    stored = load_checkpoint(whole).config
    assert stored["opponent"] == [["self", 0.25], ["league", 0.25], ["policy.safetensors", 0.5]]
    assert stored["partner_1_sha256"] == hashlib.sha256(files[1].read_bytes()).hexdigest()
    assert tmp_path.name.encode() not in whole.read_bytes()


def test_objects_take_their_seats_and_must_be_given_again_to_resume(tmp_path):
    first, second = Lowest(), Lowest()
    settings = FOUR | {"partner": first, "opponent": [second, load("greedy")], "decisions": 100}
    train(settings, out=tmp_path)
    assert (first.seats, second.seats) == ({2, 3}, {0, 1, 2, 3})
    with pytest.raises(BriscolaError, match=r"<Lowest.*> stands for an object"):
        train({"decisions": 300}, out=tmp_path, resume=True)
    train(dict(reversed(settings.items())) | {"decisions": 300}, out=tmp_path, resume=True)
    assert run.load_run(tmp_path).progress.decisions >= 300


class Dice:
    def act(self, view):
        return view.legal_actions[(random.randrange(6) + np.random.randint(6)) % len(view.legal_actions)]  # noqa: NPY002


def test_a_factory_that_draws_from_the_global_generators_resumes_to_the_same_result(tmp_path, monkeypatch):
    settings, before = SHORT | {"opponent": f"{__name__}:Dice", "decisions": 900}, random.getstate()
    train(settings, out=tmp_path / "whole")
    assert random.getstate() == before
    random.random(), np.random.rand()  # noqa: NPY002
    after_round(monkeypatch, 1, lambda: signal.raise_signal(signal.SIGINT))
    assert loop.train(tmp_path / "broken", settings).stopped_by
    train(out=tmp_path / "broken", resume=True)
    assert_same_run(tmp_path / "whole", tmp_path / "broken")


def test_an_object_that_cannot_reach_other_processes_is_refused(tmp_path):
    held = Lowest()
    held.lock = threading.Lock()
    with pytest.raises(BriscolaError, match="<Lowest> cannot be copied to other processes"):
        train(SHORT | {"opponent": held, "processes": 2}, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_the_curve_is_scored_beside_the_partner_and_against_the_fixed_opponents(tmp_path, capsys):
    policy = train(FOUR | {"partner": "easy", "opponent": {"self": 3, "greedy": 1}}, out=tmp_path)
    point = run.load_run(tmp_path).progress.curve[-1]
    table = {"num_players": 4, "partner": "easy", "hands": point.hands, "seed": scoring.CURVE_SEED}
    assert point.score == evaluate(policy, "greedy", **table).score
    assert "with easy against greedy" in capsys.readouterr().err


def test_the_curves_deals_are_shared_out_by_weight_and_none_is_played_twice(monkeypatch):
    hands, seeds = Counter(), []

    def spy(agent, opponent, partner, **table):
        hands[name_of(opponent), partner and name_of(partner)] += table["hands"] / 2400
        seeds.append(table["seed"])
        return evaluate(agent, opponent, partner=partner, **table)

    monkeypatch.setattr(scoring, "deals_a_point", lambda *_: 1200)
    monkeypatch.setattr(scoring, "evaluate", spy)
    learner = learner_for(partner=["self", "greedy"], opponent={"self": 9, "league": 1, "random": 3})
    assert scoring.score(learner, lambda: False).hands == 2400
    shares = {"heuristic": 1 / 8, "random": 3 / 8}
    expected = {(rival, ally): share for rival, share in shares.items() for ally in (None, "greedy")}
    assert hands == pytest.approx(expected, abs=0.04)
    assert len(set(seeds)) == len(seeds)


@pytest.mark.parametrize(("opponent", "its_hands"), [("expert", 1 / 19), ({"self": 3, "expert": 1}, 1 / 133)])
def test_a_slow_opponent_is_met_on_the_curve_under_a_tenth_as_often_as_in_training(opponent, its_hands):
    config = with_defaults({"opponent": opponent, "decisions": 10_000_000})
    assert (
        0.08 < 21 * 2 * scoring.deals_a_point(config, 1, torch.float32) / (config.decisions * its_hands) < 0.1
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--set=opponent=[]"], "opponent is empty"),
        (["--set=opponent={}"], "opponent is empty"),
        (["--set=opponent={easy = 0}"], "weight of easy must be finite and positive, not 0"),
        (["--set=opponent={easy = -1, self = 2}"], "weight of easy must be finite and positive"),
        (["--set=opponent={easy = nan}"], "weight of easy must be finite and positive"),
        (["--set=opponent={easy = true}"], "weight of easy must be a number"),
        (["--set=opponent={old.safetensors=1}"], "put a name with a dot in quotes"),
        (["--set=opponent={runs/old.safetensors=1}"], "with each name in quotes"),
        (["--set=reward=points"], "unknown key 'reward'; choose from variant"),
        (["--set=opponent={easy: 1}"], "opponent must be written as"),
        (['--set=opponent=[["easy"]]'], "opponent must be an agent, a list of them or their weights"),
        (["--set=opponent=[easy, heuristc]"], "did you mean 'heuristic'"),
        (["--set=partner=easy"], "a partner needs a table of four"),
        (["--set=partner=self"], "a partner needs a table of four"),
        (["--set=partner=easy", "--variant=chiamata"], "Chiamata takes no partner"),
        (["--set=partner=easy", "--players=4", "--set=league_share=0.1"], "leave out league_share"),
        (
            [f"--set=partner=[easy, {SAMPLES}/run-v1/policy.safetensors]", "--players=4"],
            "for 2 players, not 4",
        ),
        (["--set=partner=[easy, absent.safetensors]", "--players=4"], "absent.safetensors does not exist"),
    ],
)
def test_a_bad_pool_gets_one_line_before_anything_is_written(tmp_path, flags, message):
    with pytest.raises(BriscolaError, match=message) as refusal:
        command("train", "--out", tmp_path / "run", *FLAGS, *flags)
    assert "\n" not in str(refusal.value)
    assert not (tmp_path / "run").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
@pytest.mark.parametrize("key", ["opponent", "init"])
@pytest.mark.parametrize("name", [b"citt\xe0", b"a\x7fb", b"a\x01\nb"])
def test_a_file_of_an_odd_name_trains_and_resumes_or_is_refused_at_once(tmp_path, key, name):
    file = shutil.copy(SAMPLES / "run-v1/policy.safetensors", tmp_path / os.fsdecode(name))
    settings, out = (
        {key: file, "decisions": 1, "hands_per_round": 8, "precision": "float32"},
        tmp_path / "run",
    )
    if b"\x01" in name:
        train(settings, out=out)
        assert train({"decisions": 500}, out=out, resume=True).exists()
    else:
        with pytest.raises(BriscolaError, match=f"cannot store the setting {key}"):
            train(settings, out=out)
        assert not out.exists()


def test_with_no_room_for_temporary_files_a_pool_trains_and_several_processes_are_refused(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    settings = SHORT | {"opponent": f"{level_path('easy', 2)}:temperature=1", "decisions": 1}
    assert train(settings, out=tmp_path / "one").exists()
    with pytest.raises(BriscolaError, match="several processes need a temporary folder"):
        train(settings | {"processes": 2}, out=tmp_path / "two")


def test_an_agent_with_one_memory_for_all_its_hands_is_refused(tmp_path):
    (resets := Lowest()).new_hand = lambda: None
    with pytest.raises(BriscolaError, match="must return a fresh player"):
        train(SHORT | {"opponent": resets}, out=tmp_path)
    assert not (tmp_path / "state.safetensors").exists()


def test_a_run_never_replaces_a_member_of_its_pools(tmp_path):
    old = Path(shutil.copytree(SAMPLES / "run-v2-league", tmp_path / "old"))
    with pytest.raises(BriscolaError, match="is an input of this command"):
        train(FOUR | {"partner": ["easy", old / "policy.safetensors"]}, out=old, overwrite=True)
