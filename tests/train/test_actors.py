"""A network of one's own."""

import json
import os
import shutil
import signal
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from torch import nn
from training import FLAGS, SAMPLES, SHORT, Awkward, Small, after_round, assert_same_run, command, contents

from briscola_env import BriscolaError, Game, GameBatch
from briscola_env.agents import evaluate, load
from briscola_env.agents.importing import import_named
from briscola_env.agents.networks.checkpoint import read_checkpoint, save_checkpoint
from briscola_env.agents.networks.custom import CustomActor
from briscola_env.app.web.roster import Roster
from briscola_env.train import MlpActor, classic, conversion, loop, train
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import Config
from briscola_env.train.optimizer import hidden_matrices
from briscola_env.train.plan import Plan
from briscola_env.train.ppo import Learner

STORED = SAMPLES / "run-v2" / "policy.safetensors"


@pytest.fixture
def example(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    return import_named("examples.recurrent_actor:RecurrentActor", "actor")


def test_the_recurrent_example_learns(example):
    config = Config(decisions=100_000, width=32, hands_per_round=64, minibatches=2)
    learner = Learner(Plan(config, lambda players: example(players, 32, 16, 4)), Cluster())
    actor = learner.model.actor
    at_first = actor.export().tensors
    assert evaluate(actor.agent("it"), "random", hands=1000).score < 0.57
    while learner.done < 1:
        learner.train_round()
    assert evaluate(actor.agent("it"), "random", hands=1000).score > 0.63
    assert not any(np.allclose(array, at_first[name]) for name, array in actor.export().tensors.items())


def test_the_example_reads_the_order_of_play_past_exchanges(example):
    actor, history = example(2), torch.full((3, 42, 3), -1)
    history[0, :4] = torch.tensor([[3, 0, 0], [17, 1, 1], [25, 0, 0], [8, 1, 1]])
    history[1, :5] = torch.cat([history[0, :2], torch.tensor([[40, 0, 0]]), history[0, 2:4]])
    history[2, :4] = history[0, [2, 3, 0, 1]]
    plain, with_an_exchange, reordered = actor.remember(history)
    torch.testing.assert_close(plain, with_an_exchange)
    assert not torch.allclose(plain, reordered, atol=1e-3)


@pytest.mark.parametrize(("players", "relabel_suits"), [(2, True), (4, "trump"), (2, False)])
def test_an_actor_is_fed_what_game_batch_gives_in_training_and_in_play(
    tmp_path, monkeypatch, players, relabel_suits
):
    fed, compared = [], []

    class Spy(Small):
        def forward(self, observation, history):
            fed.append((observation, history))
            return super().forward(observation, history)

    def assert_last_fed(games, rows):
        observation, history = fed[-1]
        assert (observation.dtype, history.dtype) == (torch.float32, torch.int64)
        np.testing.assert_array_equal(observation, games.observe()["observation"][rows])
        np.testing.assert_array_equal(history, games.history()[rows])
        compared.append(rows)

    class Watched(classic.RawBatch):
        def play(self, rows, actions):
            games = GameBatch.__new__(GameBatch)
            games._play_on(self, "win", relabel_suits, False)
            assert_last_fed(games, rows)
            super().play(rows, actions)

    monkeypatch.setattr(classic, "RawBatch", Watched)
    settings = {"players": players, "relabel_suits": relabel_suits, "exchange_share": 0.8, "decisions": 1}
    agent = load(train(SHORT | settings, Spy, out=tmp_path), actor=Spy)
    assert len(compared) > 40 - players  # every move, and an exchange

    games = GameBatch(8, players, True, seed=1, relabel_suits=relabel_suits)
    while not games.over.all():
        live, actions = ~games.over, games.actions_of(agent)
        assert_last_fed(games, live)
        with torch.no_grad():
            logits = agent.actor.module(*fed[-1]).numpy()
        assert (actions[live] == np.where(games.action_masks()[live], logits, -np.inf).argmax(1)).all()
        agent.act(games.views()[live.argmax()])  # as the table asks
        assert_last_fed(games, [live.argmax()])
        games.step(actions)


def test_an_awkward_actor_in_a_league_resumes_to_the_same_result(tmp_path, monkeypatch):
    settings = SHORT | {"players": 4, "league_share": 0.5}
    before = torch.get_rng_state()
    whole = train(settings, Awkward, out=tmp_path / "whole")
    assert torch.equal(torch.get_rng_state(), before)
    after_round(monkeypatch, 3, lambda: signal.raise_signal(signal.SIGINT))
    torch.rand(1)
    assert loop.train(tmp_path / "broken", settings, actor=Awkward).stopped_by
    command("train", "--out", tmp_path / "broken", "--resume")
    assert_same_run(tmp_path / "whole", tmp_path / "broken")
    assert (
        evaluate(load(whole, actor=Awkward), f"{whole}:actor=training:Awkward", num_players=4, hands=20).score
        == 0.5
    )


@pytest.mark.parametrize("processes", [1, 2])
def test_a_weight_with_no_gradient_stays_as_it_is(tmp_path, processes):
    main = os.getpid()

    class Still(Small):
        def __init__(self, num_players):
            super().__init__(num_players)
            self.fixed, self.elsewhere = nn.Linear(520, 8), nn.Linear(520, 8)
            for tensor in [*self.fixed.parameters(), *self.elsewhere.parameters()]:
                nn.init.constant_(tensor, 0.01)

        def forward(self, observation, history):
            with torch.no_grad():
                fixed = self.fixed(observation)
            with torch.set_grad_enabled(torch.is_grad_enabled() and os.getpid() != main):
                elsewhere = self.elsewhere(observation)
            return super().forward(observation, history) * (fixed + elsewhere).mean(1, keepdim=True)

    tensors = read_checkpoint(train(SHORT | {"processes": processes}, Still, out=tmp_path)).actor.tensors
    unmoved = {name.partition(".")[0] for name, array in tensors.items() if (array == np.float32(0.01)).all()}
    assert unmoved == ({"fixed"} if processes == 2 else {"fixed", "elsewhere"})
    assert (tensors["fixed.weight"] == np.float32(0.01)).all()


def test_resume_refuses_a_class_that_has_gained_or_lost_a_weight(tmp_path, monkeypatch):
    stored, build = shutil.copytree(SAMPLES / "run-v2", tmp_path / "run"), Small.__init__
    for change in [{"extra": nn.Linear(1, 1)}, {"move": nn.Embedding(43, 1)}]:

        def changed(self, num_players, change=change):
            build(self, num_players)
            self._modules.update(change)

        monkeypatch.setattr(Small, "__init__", changed)
        with pytest.raises(BriscolaError, match="no longer has the weights"):
            train(out=stored, resume=True)


def test_only_the_matrices_between_layers_are_orthogonalised():
    actor = CustomActor(Awkward, 2, True).module
    actor(torch.zeros(2, 520), torch.zeros(2, 42, 3, dtype=torch.int64))
    hidden = {name for name, tensor in actor.named_parameters() if tensor in hidden_matrices(actor, 42)}
    assert hidden == {"gru.weight_ih", "gru.weight_hh", "read.weight", "unused.weight"}


def test_the_built_in_actor_trains_as_any_other(tmp_path):
    path = train(
        SHORT | {"decisions": 1, "relabel_suits": "trump"}, "briscola_env.train:MlpActor", out=tmp_path
    )
    assert read_checkpoint(path).actor.relabel_suits == "trump"
    assert evaluate(load(path, actor=MlpActor), hands=2).hands == 2


@pytest.mark.parametrize("flags", [[STORED, "--actor=training:Small"], [f"{STORED}:actor=training:Small"]])
def test_init_goes_on_from_such_a_checkpoint(tmp_path, flags):
    command("train", "--out", tmp_path, "--decisions=1", "--set=hands_per_round=8", "--init", *flags)
    old, new = read_checkpoint(STORED), read_checkpoint(tmp_path / "policy.safetensors")
    assert new.decisions > old.decisions
    assert new.actor.relabel_suits == old.actor.relabel_suits == "trump"
    np.testing.assert_allclose(new.actor.tensors["move.weight"], old.actor.tensors["move.weight"], atol=1e-3)


def test_init_takes_a_renamed_class_with_no_critic_and_real_suits_and_the_run_resumes(tmp_path):
    class Older(Small):
        pass

    saved = conversion.save_checkpoint(Older(2), tmp_path / "older.safetensors", relabel_suits=False)
    init = f"{saved}:actor=training:Small,renamed_from=old:Older"
    train(SHORT | {"init": init, "decisions": 1}, out=tmp_path)
    actor = read_checkpoint(train({"decisions": 1000}, out=tmp_path, resume=True)).actor
    assert (actor.class_name, actor.relabel_suits) == ("training:Small", False)


def test_it_attacks_and_is_attacked(tmp_path):
    target = f"{STORED}:actor=training:Small"
    flags = ["--actor=training:Small", "--decisions=500", "--hands=20", "--json", *FLAGS]
    report = json.loads(command("exploit", target, "--out", tmp_path, *flags).stdout)
    assert (report["opponent"], report["hands"]) == (target, 20)


def test_it_takes_a_seat_at_the_table():
    roster, game = Roster([f"mine={STORED}:actor=training:Small"]), Game(seed=1)
    roster.warm_up()
    player, agent = roster.player("mine"), load(STORED, actor=Small)
    while not game.over:
        view = game.view(game.turn)
        action = player(view)
        assert action == agent.act(view)
        game.play(action)


def answering(answer):
    class Faulty(Small):
        def forward(self, observation, history):
            return answer(super().forward(observation, history), history)

    return Faulty


class NoPlayers(nn.Module):
    def __init__(self):
        super().__init__()


class NoHistory(Small):
    def forward(self, observation):
        return self.head(self.read(observation))


@pytest.mark.parametrize(
    ("actor", "message"),
    [
        (NoPlayers, r"NoPlayers cannot be built as Class\(num_players\)"),
        (NoHistory, r"NoHistory cannot be called as actor\(observation, history\)"),
        (str, "str must be a torch.nn.Module"),
        (Small(2), "must be a class"),
        ("training", "package.module:"),
        ("training:Absent", "training has no function or class Absent"),
        ("absent:Net", "cannot load the actor absent:Net"),
        (
            answering(lambda logits, _: logits[:, :40]),
            r"Faulty must .* \(3, 42\), not float32 of shape \(3, 40\)",
        ),
        (answering(lambda logits, _: (logits, logits)), "Faulty must .* not a tuple"),
        (answering(lambda logits, _: logits * torch.nan), "Faulty returned NaN"),
        (answering(lambda logits, history: logits / (history[:, 30, :1] < 0)), "Faulty returned NaN"),
        (answering(lambda logits, _: logits.detach()), "Faulty cannot learn"),
        (answering(lambda logits, _: logits.exp().add_(1)), "Faulty cannot learn: RuntimeError"),
        (answering(lambda logits, _: (0 * logits).sqrt()), "Faulty (has a gradient of|returned) NaN"),
    ],
)
def test_a_faulty_actor_gets_one_line_and_the_old_run_stays(tmp_path, actor, message):
    old = shutil.copytree(SAMPLES / "run-v1", tmp_path / "old")
    (old / ".lock").touch()
    before = contents(old)
    with pytest.raises(BriscolaError, match=message) as refusal:
        train(SHORT, actor, out=old, overwrite=True)
    assert "\n" not in str(refusal.value)
    assert contents(old) == before


def test_an_actor_may_rule_actions_out_with_minus_infinity(tmp_path):
    never_aces = answering(lambda logits, _: logits.index_fill(1, torch.tensor([9, 19, 29, 39]), -torch.inf))
    assert evaluate(load(train(SHORT, never_aces, out=tmp_path), actor=never_aces), hands=100).hands == 100


def test_loading_never_imports_the_class_that_a_checkpoint_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("trap.py").write_text("raise SystemExit('imported')")
    stored = read_checkpoint(STORED)
    save_checkpoint(
        replace(stored, actor=replace(stored.actor, class_name="trap:Net")), Path("p.safetensors")
    )
    for arguments, message in [
        ("arena p.safetensors random", "name the class: p.safetensors:actor=trap:Net"),
        ("export p.safetensors --onnx p.onnx", "cannot be exported"),
        ("export p.safetensors:actor=training:Small --onnx p.onnx", "actor|class"),
        ("train --init p.safetensors", "add --actor trap:Net"),
        ("train --init easy --actor training:Small", "do not fit the actor training:Small"),
        ("arena p.safetensors:actor=training:Awkward random", "Awkward does not fit.*trap:Net"),
        (
            "arena p.safetensors:actor=training:Small,renamed_from=trap:Net random --players 4",
            "trained for 2 players",
        ),
    ]:
        with pytest.raises(BriscolaError, match=message):
            command(*arguments.split())
    assert evaluate(load("p.safetensors", actor=Small, renamed_from="trap:Net"), hands=2).hands == 2
    assert "trap" not in sys.modules
