"""Loading a checkpoint into an actor of the user's own class."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import torch
from random_play import movers_views
from torch import nn
from training import SAMPLES, Small

from briscola_env import BriscolaError
from briscola_env.agents import load
from briscola_env.agents.networks.checkpoint import read_checkpoint, save_checkpoint
from briscola_env.agents.networks.custom import CustomActor, class_name
from briscola_env.agents.registry import checkpoint_of
from briscola_env.engine.asking import as_rows
from briscola_env.game.options import Options

STORED = SAMPLES / "run-v2" / "policy.safetensors"  # of training:Small
VIEWS = movers_views(Options(2), 1)
Alias = partial(Small)


class Other(Small):
    def forward(self, observation, history):
        return -super().forward(observation, history)


class Renamed(Small):
    pass


def saved(folder, state):
    save_checkpoint(replace(read_checkpoint(STORED), actor=state), folder / "mine.safetensors")
    return folder / "mine.safetensors"


def stored_as(folder, name):
    return saved(folder, replace(read_checkpoint(STORED).actor, class_name=name))


def plays_as_stored(agent):
    return agent.act_many(VIEWS) == load(STORED, actor=Small).act_many(VIEWS)


@pytest.mark.parametrize(
    "actor", [Other, f"{__name__}:Other", partial(Other), lambda players: Other(players)]
)
def test_a_class_of_another_name_is_refused(actor):
    with pytest.raises(BriscolaError, match="renamed_from=training:Small"):
        load(STORED, actor=actor)
    with pytest.raises(BriscolaError, match="renamed_from=training:Small"):
        CustomActor(actor, 2, "trump").start_from(read_checkpoint(STORED).actor)


def test_a_class_can_be_said_to_have_been_renamed():
    assert plays_as_stored(load(STORED, actor=Renamed, renamed_from="training:Small"))
    assert plays_as_stored(load(f"{STORED}:actor={__name__}:Renamed, renamed_from = training:Small"))
    with pytest.raises(BriscolaError, match="class is training:Small, not training:Large"):
        load(STORED, actor=Renamed, renamed_from="training:Large")


@pytest.mark.parametrize(
    ("stored", "actor"),
    [
        ("__main__:Small", "training:Small"),
        ("training:Small", f"{__name__}:Alias"),
        ("training:Small", lambda players: Small(players)),
        ("mine:Alias", f"{__name__}:Alias"),
        ("functools:partial", Alias),
        ("__main__:<lambda>", Small),
    ],
)
def test_the_same_class_is_known_however_it_is_reached(tmp_path, stored, actor):
    assert plays_as_stored(load(stored_as(tmp_path, stored), actor=actor))


def test_a_partial_or_a_lambda_is_stored_by_the_users_class():
    assert class_name(Alias) == "training:Small"
    for actor in (Alias, lambda players: Small(players)):
        assert CustomActor(actor, 2, True).export().class_name == "training:Small"


class Centred(Small):
    unfilled = None

    def __init__(self, num_players):
        super().__init__(num_players)
        self.register_buffer("mean", self.unfilled)

    def fills(self):
        return self.mean is self.unfilled

    def forward(self, observation, history):
        if self.fills():
            self.mean = observation.mean(0)
        return super().forward(observation - self.mean, history)


class CentredFromEmpty(Centred):
    unfilled = torch.empty(0)


class CentredOnce(Centred):
    calls = 0

    def fills(self):
        self.calls += 1
        return self.calls == 1


class CentredInTraining(Centred):
    def forward(self, observation, history):
        if self.mean is None and not self.training:
            return Small.forward(self, observation, history)
        return super().forward(observation, history)


class Expanded(Small):
    def __init__(self, num_players):
        super().__init__(num_players)
        self.inner = nn.Module()
        self.inner.register_buffer("scale", torch.rand(1).expand(42))

    def forward(self, observation, history):
        return super().forward(observation, history) * self.inner.scale


@pytest.mark.parametrize("actor", [Centred, CentredFromEmpty, CentredOnce, CentredInTraining, Expanded])
def test_buffers_load_as_they_were_saved(tmp_path, actor):
    trained, rows = CustomActor(actor, 2, True), as_rows(VIEWS)
    trained(trained.see(rows[20:]))
    loaded = load(saved(tmp_path, trained.export()), actor=actor)
    np.testing.assert_array_equal(loaded.logits(rows), trained.agent("trained").logits(rows))


def test_it_says_what_it_cannot_do():
    agent = load(STORED, actor=Small)
    with pytest.raises(BriscolaError, match="does not search"):
        agent.analyse(VIEWS[0])
    with pytest.raises(BriscolaError, match="only PyTorch runs"):
        checkpoint_of(agent)
