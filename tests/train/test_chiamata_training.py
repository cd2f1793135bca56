"""Chiamata has the whole trainer."""

import json
import shutil
import signal
from xml.etree import ElementTree

import numpy as np
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from torch import nn
from training import FLAGS, SAMPLES, SHORT, after_round, assert_same_run, command

from briscola_env import BriscolaError
from briscola_env.agents import evaluate, load
from briscola_env.agents.networks.checkpoint import load_checkpoint
from briscola_env.engine.shuffle import new_streams
from briscola_env.game.replay import from_record
from briscola_env.train import loop, run, scoring, train
from briscola_env.train.chiamata import self_play_figures
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import checked_settings
from briscola_env.train.curve import read_curve
from briscola_env.train.folder import CURVE, LOGS, POLICY
from briscola_env.train.plan import plan_new
from briscola_env.train.ppo import Learner
from briscola_env.train.seating import LEARNER

FIVE = SHORT | {"variant": "chiamata"}
CLASSIC = SAMPLES / "run-v1"


class Bidder(nn.Module):
    def __init__(self, num_players):
        super().__init__()
        self.move, self.read, self.head = nn.Embedding(117, 4), nn.LazyLinear(4), nn.Linear(4, 116)

    def forward(self, observation, history):
        return self.head(self.read(observation).relu() + self.move(history[..., 0] + 1).mean(1))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    command("train", "--variant=chiamata", "--decisions=3000", "--out", folder, *FLAGS)
    return folder


def test_the_curve_and_the_logs_have_game_points_hands_thrown_in_and_contracts_made(whole):
    points, events = run.load_run(whole).progress.curve, EventAccumulator(str(whole / LOGS)).Reload()
    np.testing.assert_allclose(read_curve(whole / CURVE), points, atol=1e-4)
    for tag, field in {"score": "score", "thrown_in": "thrown_in", "contracts_made": "made"}.items():
        logged = [event.value for event in events.Scalars(tag)]
        assert logged == pytest.approx([getattr(point, field) for point in points])
    table = {"variant": "chiamata", "hands": points[-1].hands, "seed": scoring.CURVE_SEED}
    assert points[-1].score == pytest.approx(evaluate(whole / POLICY, "heuristic", **table).score)


def test_hands_thrown_in_and_contracts_made_are_those_of_the_arenas_records(tmp_path):
    evaluate(
        "heuristic",
        "heuristic",
        variant="chiamata",
        hands=1000,
        seed=scoring.CURVE_SEED,
        records=tmp_path / "r",
    )
    made = []
    for line in (tmp_path / "r").read_text().splitlines()[::5]:
        game = from_record(json.loads(line))
        if any(game.returns):
            made.append(max(game.returns, key=abs) > 0)  # the caller's stake is the largest
    expected = 1 - len(made) / 200, np.mean(made)
    assert self_play_figures(load("heuristic"), new_streams(scoring.CURVE_SEED, 200)) == pytest.approx(
        expected
    )


def test_plot_draws_game_points_and_keeps_the_games_apart(whole, tmp_path):
    command("plot", whole, "--out", tmp_path / "curve.svg")
    texts = set(ElementTree.parse(tmp_path / "curve.svg").getroot().itertext())
    assert {"(game points a hand)", "hands thrown in", "contracts made"} <= texts
    with pytest.raises(BriscolaError, match="plot them apart"):
        command("plot", whole, CLASSIC, "--out", tmp_path / "both.svg")


@pytest.mark.parametrize(
    ("extra", "actor"),
    [({"league_share": 0.5}, Bidder), ({"opponent": {"self": 1, "random": 1, "greedy": 1}}, None)],
)
def test_a_stopped_run_resumes_to_the_same_result(tmp_path, monkeypatch, extra, actor):
    policy = train(FIVE | extra, actor, out=tmp_path / "whole")
    after_round(monkeypatch, 2, lambda: signal.raise_signal(signal.SIGINT))
    assert loop.train(tmp_path / "broken", FIVE | extra, actor=actor).stopped_by
    command("train", "--out", tmp_path / "broken", "--resume")
    assert_same_run(tmp_path / "whole", tmp_path / "broken")
    assert evaluate(load(policy, actor=actor), variant="chiamata", hands=5).hands == 5


def test_init_takes_the_game_from_its_checkpoint(whole, tmp_path):
    old = load_checkpoint(whole / POLICY)
    new = load_checkpoint(train({"init": whole / POLICY, "decisions": 1, "hands_per_round": 8}, out=tmp_path))
    assert (new.num_players, new.decisions > old.decisions) == (5, True)
    assert new.config["bid_temperature_start"] < old.config["bid_temperature_start"]
    np.testing.assert_allclose(new.actor[0][0], old.actor[0][0], atol=0.01)


def test_two_processes_train_beside_a_pool(whole, tmp_path):
    train(FIVE | {"processes": 2, "opponent": ["self", whole / POLICY]}, out=tmp_path)
    assert run.load_run(tmp_path).progress.curve[-1].decisions >= 3000


def test_a_round_leaves_the_critic_between_its_last_two_steps(monkeypatch):
    learner, biases = Learner(plan_new(checked_settings(FIVE, "it"), None), Cluster()), []
    step, bias = learner.optimizer.step, learner.model.critic.linears[-1].bias
    monkeypatch.setattr(learner.optimizer, "step", lambda scale: (step(scale), biases.append(bias.tolist())))
    learner.train_round()
    assert biases[-1] != biases[-2]
    assert bias.tolist() == pytest.approx(np.mean(biases[-2:], axis=0), rel=1e-4)


def test_a_round_may_have_fewer_moves_than_minibatches(tmp_path):
    settings = {"hands_per_round": 8, "minibatches": 256, "decisions": 1, "opponent": Passer()}
    assert load_checkpoint(train(FIVE | settings, out=tmp_path)).decisions > 0


class Passer:
    def act(self, view):
        return view.legal_actions[0]


def test_an_opponent_takes_the_other_four_seats():
    plan = plan_new(FIVE | {"opponent": "greedy", "hands_per_round": 100}, None)
    own = Learner(plan, Cluster()).seating.draw(0, np.random.default_rng(0)).seated == LEARNER
    assert (own.sum(axis=1) == 1).all()
    assert own.any(axis=0).all()


def test_exploit_reports_the_game_points_of_one_seat(whole, tmp_path):
    attack = ["exploit", whole / POLICY, "--decisions=300", "--hands=25", "--out", tmp_path, *FLAGS]
    report = json.loads(command(*attack, "--variant=chiamata", "--json").stdout)
    result = evaluate(tmp_path / POLICY, whole / POLICY, variant="chiamata", hands=25)
    assert (report["score"], report["variant"]) == (result.score, "chiamata")
    assert report["curve"][-1].keys() >= {"thrown_in", "made"}
    printed = command(*attack, "--resume").stdout
    assert "thrown in" in printed
    assert printed.endswith(f"{result}\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train --variant chiamata --init two", "two was trained for 2 players, not Chiamata"),
        ("train --variant classic --init five", "five was trained for Chiamata, not 2 players"),
        ("train --players 4 --init five", "five was trained for Chiamata, not 4 players"),
        ("train --set opponent=five", "five was trained for Chiamata, not 2 players"),
        ("exploit two --variant chiamata", "two was trained for 2 players, not Chiamata"),
        ("exploit five --variant chiamata --hands 12", "a multiple of 5"),
        ("exploit five --init five --hands 12", "a multiple of 5"),
        ("train --variant chiamata --players 4", "Chiamata is for 5 players"),
        ("train --players 5", "five play the variant chiamata"),
        ("train --variant chiamata --set exchange_share=0.5", "Chiamata has no exchange"),
        ("train --variant chiamata --set bid_temperature_end=0", "must be above 0"),
        ("train --set bid_temperature_start=1", "only Chiamata has bids"),
    ],
)
def test_what_is_of_the_other_game_is_refused_by_name(whole, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    shutil.copy(whole / POLICY, "five")
    shutil.copy(CLASSIC / POLICY, "two")
    with pytest.raises(BriscolaError, match=message):
        command(*arguments.split(), "--out=run")
    assert not (tmp_path / "run").exists()


def test_an_actor_with_the_classic_games_outputs_is_refused(tmp_path):
    class Short(Bidder):
        def forward(self, observation, history):
            return super().forward(observation, history)[:, :42]

    with pytest.raises(BriscolaError, match=r"Short must return logits of shape \(3, 116\)"):
        train(FIVE, Short, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()
