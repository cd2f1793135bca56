"""An actor's own loss, which sees the hidden cards."""

import numpy as np
import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from torch import nn
from training import SHORT, Small

from briscola_env import BriscolaError, GameBatch, observation_layout
from briscola_env.train import load_actor, train


class Guesser(nn.Module):
    """Only its extra loss reaches `guess`, which learns how often the next seat holds a card."""

    def __init__(self, num_players):
        super().__init__()
        self.head, self.guess = nn.LazyLinear(116 if num_players == 5 else 42), nn.LazyLinear(1)
        self.layout = observation_layout(num_players)

    def forward(self, observation, history):
        return self.head(observation)

    def extra_loss(self, observation, history, state):
        size = observation.shape[1]
        next_hand = state[:, size : size + 40]
        assert torch.equal(state[:, :size], observation)
        assert (len(history), history.dtype) == (len(state), torch.int64)
        assert next_hand.any(dim=1).all()
        assert not (next_hand * observation[:, self.layout["hand"]]).any()
        return nn.functional.binary_cross_entropy_with_logits(
            self.guess(observation).expand(-1, 40), next_hand
        )


@pytest.mark.parametrize(
    ("table", "others"),
    [({"variant": "chiamata"}, {}), ({"relabel_suits": False}, {"opponent": "greedy", "exchange_share": 0})],
)
def test_it_gets_the_states_of_its_rows_and_is_learnt_and_logged(table, others, tmp_path):
    actor = load_actor(train(SHORT | table | others, Guesser, out=tmp_path), actor=Guesser)
    games = GameBatch(50, **table, seed=0)
    inputs = games.observe()["observation"], games.history().astype(np.int64), games.state()
    assert actor.extra_loss(*map(torch.from_numpy, inputs)) < 0.62  # an untrained guess costs 0.69
    logged = [
        event.value
        for event in EventAccumulator(str(tmp_path / "tensorboard")).Reload().Scalars("extra_loss")
    ]
    assert logged[-1] < logged[0] < 0.8


@pytest.mark.parametrize(
    ("extra_loss", "message"),
    [
        (lambda self, observation: 0, r"cannot be called as actor.extra_loss\(observation, history, state\)"),
        (lambda self, *given: given[2], r"one number from extra_loss, not float32 of shape \(3, 682\)"),
        (lambda self, *given: None, "one number from extra_loss, not a NoneType"),
        (lambda self, *given: given[2][:0].mean(), "NaN or infinity from extra_loss"),
    ],
)
def test_a_faulty_one_is_named_before_any_run_is_saved(extra_loss, message, tmp_path):
    with pytest.raises(BriscolaError, match=message):
        train(SHORT, type("Faulty", (Small,), {"extra_loss": extra_loss}), out=tmp_path)
    assert not (tmp_path / "state.safetensors").exists()
