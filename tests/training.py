"""Tiny training runs, and actors for them."""

from pathlib import Path

import torch
from torch import nn
from typer.testing import CliRunner

from briscola_env import observation_layout
from briscola_env.app.cli import app
from briscola_env.train import run
from briscola_env.train.ppo import Learner

TINY = {"width": 8, "depth": 2, "hands_per_round": 16, "minibatches": 2, "precision": "float32"}
SHORT = TINY | {"decisions": 3000}
FLAGS = [f"--set={key}={value}" for key, value in TINY.items()]
SAMPLES = Path(__file__).parent / "samples"


def command(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_same_run(folder, other):
    first, second = run.load_run(folder), run.load_run(other)
    assert first.progress == second.progress
    assert all(torch.equal(tensor, second.tensors[name]) for name, tensor in first.tensors.items())


def after_round(monkeypatch, number, action):
    train_round = Learner.train_round

    def interrupted(learner):
        measures = train_round(learner)
        if learner.progress.rounds == number:
            action()
        return measures

    monkeypatch.setattr(Learner, "train_round", interrupted)


def observation_size(players):
    return max(field.stop for field in observation_layout(players).values())


class Small(nn.Module):
    """Stored in samples/run-v2, so its weights must stay as they are."""

    def __init__(self, num_players):
        super().__init__()
        self.move = nn.Embedding(43, 4)
        self.read = nn.Linear(observation_size(num_players), 4)
        self.head = nn.Linear(4, 42)

    def forward(self, observation, history):
        return self.head(self.read(observation).relu() + self.move(history[..., 0] + 1).mean(1))


class Awkward(nn.Module):
    """It has one of everything that an optimiser, a saved state or a second process could trip on."""

    def __init__(self, num_players):
        super().__init__()
        self.move = nn.Embedding(42, 8, sparse=True)
        self.gru = nn.GRUCell(8, 8)
        self.read = nn.LazyLinear(8)
        self.norms = nn.Sequential(nn.BatchNorm1d(8), nn.Dropout(0.1), nn.LayerNorm(8))
        self.head, self.tied = nn.Linear(8, 42), nn.Linear(8, 42)
        self.tied.weight = self.head.weight
        self.unused = nn.Linear(8, 8)
        self.frozen = nn.Parameter(torch.rand(42), requires_grad=False)
        self.scale = nn.Parameter(torch.tensor(0.5))
        self.register_buffer("calls", torch.zeros(1, dtype=torch.int16))
        self.register_buffer("wide", self.calls.expand(42))
        self.register_buffer("drift", torch.zeros(1).expand(8))
        self.register_buffer("mean", None)

    def forward(self, observation, history):
        stream = self.gru(self.move(history[:, 0, 0].clamp(min=0)), self.norms(self.read(observation)))
        if self.training:
            self.calls += 1
            self.drift = 0.9 * self.drift + 0.1 * stream.detach().mean(0)
            self.mean = stream.detach().mean(0) if self.mean is None else self.mean
        stream = stream - self.drift - (0 if self.mean is None else self.mean)
        return self.scale * (self.head(stream) + self.tied(stream)) + self.frozen * self.wide.cos()
