import numpy as np
import pytest
import torch
from random_play import movers_views

from briscola_env.agents import evaluate, load
from briscola_env.agents.networks.network import Network
from briscola_env.engine.asking import Seats, as_rows
from briscola_env.engine.encode import as_floats, encode_movers
from briscola_env.game.options import Options
from briscola_env.train import model
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import Config
from briscola_env.train.plan import Plan
from briscola_env.train.ppo import Learner
from briscola_env.train.rollout import look_back, play_round
from briscola_env.train.seating import FixedPlayers
from briscola_env.train.slots import Schedule

CPU = torch.device("cpu")


def networks(players, width, depth):
    return model.ActorCritic(model.MlpActor(players, width, depth), width, depth)


def words_for(players):
    views = as_rows(movers_views(Options(players, True), 2))
    return encode_movers(views, np.arange(len(views)), False)[0]


@pytest.mark.parametrize(("players", "at_least"), [(2, 0.75), (4, 0.7)])
def test_a_short_run_learns(players, at_least):
    config = Config(players=players, decisions=300_000, width=64, hands_per_round=64, minibatches=2)
    learner = Learner(Plan(config), Cluster())

    def score():
        return evaluate(learner.model.actor.agent("learner"), "random", num_players=players).score

    assert score() < 0.6
    while learner.done < 1:
        learner.train_round()
    assert score() > at_least


@pytest.mark.parametrize("players", [2, 4])
def test_numpy_and_torch_compute_the_same_network(players):
    actor, words = networks(players, 32, 3).actor, words_for(players)
    with torch.no_grad():
        exact = actor.reader(torch.float32)(words).numpy()
        rough = actor.reader(torch.bfloat16)(words).numpy()
        as_any_actor = actor(torch.from_numpy(as_floats(words)), None).numpy()
    np.testing.assert_allclose(Network(actor.export())(words), exact, atol=1e-6)
    np.testing.assert_allclose(as_any_actor, exact, atol=1e-6)
    np.testing.assert_allclose(rough, exact, atol=0.02 * np.abs(exact).max())


def test_the_sparse_input_layer_has_the_gradients_of_a_dense_one():
    words = np.tile(words_for(4), (4, 1))  # several blocks of rows
    layer = networks(4, 24, 1).actor.linears[0]
    pull = torch.linspace(-1, 1, len(words) * 24).reshape(len(words), 24)
    sparse = model.SparseInputLayer.apply(words, layer.weight, layer.bias)
    dense = layer(torch.from_numpy(as_floats(words))).relu()
    gradients = [
        torch.autograd.grad(outputs, [layer.weight, layer.bias], pull) for outputs in (sparse, dense)
    ]
    torch.testing.assert_close(sparse, dense)
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-4)


def test_a_grown_network_starts_out_as_the_one_it_came_from():
    small, words = load("standard").checkpoint(2), words_for(2)
    grown = networks(2, len(small.actor[0][1]) + 16, len(small.actor) + 1)
    grown.start_from(small)
    np.testing.assert_allclose(Network(grown.actor.export())(words), Network(small.actor)(words), atol=0.1)


@pytest.mark.parametrize("players", [2, 4])
def test_with_a_full_trace_and_fixed_players_the_targets_are_the_true_results(players):
    """Whatever the critic says cancels out, so this checks every sign, also where a side moves twice."""
    config = Config(players=players, hands_per_round=1, trace_decay=1.0, exchange_share=0.5)
    fixed = FixedPlayers([Seats(load("greedy"), "greedy")], np.zeros((1, players), int), kind=1)
    network, results = networks(players, 16, 1), set()
    for seed in range(10):
        moves = play_round(
            network, torch.float32, config, fixed, Schedule(0.0, 0.0, 0.0), np.random.default_rng(seed)
        )
        final_leads = 60 * moves.targets[:, 1]
        assert not moves.by_learner.any()
        assert np.abs(moves.targets[:, 0]) == pytest.approx(abs(moves.targets[0, 0]), abs=1e-4)
        assert moves.targets[0, 0] == pytest.approx(np.sign(round(final_leads[0])), abs=1e-4)
        assert final_leads == pytest.approx(final_leads.round(), abs=1e-2)
        assert (
            moves.targets[1, 0] == pytest.approx(-moves.targets[0, 0], abs=1e-4) or moves.actions[0, 0] >= 40
        )
        results.add(round(moves.targets[0, 0]))
    assert {-1, 1} <= results


def test_looking_back_assumes_no_sides_and_no_number_of_actions():
    """Five seats: seat 4 makes a forced move, and then seat 1 ends the hand with one of 70 actions."""
    ends = np.random.default_rng(0).normal(size=(70, 5))
    probabilities, rewards, discounts = np.zeros((2, 70)), np.zeros((2, 70, 5, 1)), np.zeros((2, 70, 1))
    probabilities[0, 0], probabilities[1], rewards[1, ..., 0], discounts[0, 0] = 1, 1 / 70, ends, 1
    advantages, values = look_back(
        *(np.array([0, 0]), np.array([4, 1]), np.array([0, 69]), probabilities.astype("f4"), np.ones((2, 1))),
        *(rewards.astype("f4"), discounts.astype("f4"), np.full((1, 5, 1), 2, "f4"), 0.5),
    )
    assert advantages[1] == pytest.approx(ends[:, 1] - ends[:, 1].mean(), abs=1e-5)
    assert values[..., 0] == pytest.approx(np.stack([1 + ends.mean(0) / 2, ends.mean(0)]), abs=1e-5)


@pytest.mark.parametrize(("bfloat16_rate", "expected"), [(400, torch.bfloat16), (1.2, torch.float32)])
def test_the_precision_follows_the_processor(monkeypatch, bfloat16_rate, expected):
    monkeypatch.setattr(
        model, "matmul_rate", lambda dtype, _: bfloat16_rate if dtype == torch.bfloat16 else 80
    )
    assert model.choose_precision("auto", CPU) == expected
    assert model.choose_precision("float32", CPU) == torch.float32
