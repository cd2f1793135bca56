"""Networks in and out, and any of them under the search."""

import copy
from dataclasses import replace
from functools import partial

import numpy as np
import onnxruntime
import pytest
import torch
from in_javascript import in_node
from safetensors import safe_open
from torch import nn
from torch.nn.utils import prune
from torch.optim.swa_utils import AveragedModel
from training import SHORT, Small, command

from briscola_env import BriscolaError, GameBatch
from briscola_env.agents import evaluate, load
from briscola_env.agents.networks.checkpoint import checkpoint_bytes, read_checkpoint
from briscola_env.agents.registry import checkpoint_of, level_path
from briscola_env.game.options import Options
from briscola_env.train import MlpActor, load_actor, save_checkpoint, train

every_table = pytest.mark.parametrize("players", [2, 4, 5])


class Wrapped(nn.Module):
    """Easy's network, as a class of one's own."""

    def __init__(self, num_players):
        super().__init__()
        self.inner = load_actor("easy-v1", num_players)

    def forward(self, observation, history):
        return self.inner(observation, history)


class Aimless(nn.Module):
    """It plays its first card. In Chiamata it bids the ace, or passes."""

    def __init__(self, num_players):
        super().__init__()
        self.register_buffer("logits", torch.zeros(116 if num_players == 5 else 42))
        self.logits[43:44] = 1

    def forward(self, observation, history):
        return self.logits.expand(len(observation), -1)


class Returning(nn.Module):
    def __init__(self, width, value=0.0):
        super().__init__()
        self.width, self.value = width, value

    def forward(self, observation, history):
        return torch.full((len(observation), self.width), self.value)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.safetensors"


def in_play(players, moves=18, size=12, **options):
    games = GameBatch(size, **Options.for_size(players).keywords() | options, seed=0)
    for _ in range(moves):
        games.step(games.actions_of(load("greedy")))
    return games.take(~games.over)


def logits_of(module, games):
    return module(torch.from_numpy(games.observe()["observation"]), torch.from_numpy(games.history()).long())


@torch.no_grad()
def moves_of(module, games):
    return np.where(games.action_masks(), logits_of(module, games), -np.inf).argmax(axis=1).tolist()


def version_of(path):
    with safe_open(path, "numpy") as file:
        return file.metadata()["format_version"]


@every_table
def test_a_loaded_actor_plays_as_its_level(players):
    games, random_state = in_play(players), torch.get_rng_state()
    expected = games.actions_of(load("expert:0")).tolist()
    assert moves_of(load_actor("expert", num_players=players), games) == expected
    assert moves_of(load_actor(level_path("expert", players, 2)), games) == expected
    assert torch.equal(torch.get_rng_state(), random_state)


def test_a_loaded_actor_is_the_callers_own():
    before = moves_of(actor := load_actor("easy"), games := in_play(2))
    logits_of(actor, games).sum().backward()
    torch.optim.SGD(actor.parameters(), lr=10).step()
    assert moves_of(actor, games) != before == moves_of(load_actor("easy"), games)
    assert load_actor("easy", variant="chiamata").players == 5


def test_an_actor_ignores_the_cards_that_a_partner_shows():
    actor = load_actor("easy", 4)
    assert moves_of(actor, in_play(4, 29, partners_show=True)) == moves_of(actor, in_play(4, 29))


def test_a_hook_on_any_layer_fires_and_may_change_its_output():
    actor, games, outputs = load_actor("expert"), in_play(2), {}
    for layer in actor.modules():
        layer.register_forward_hook(lambda layer, _, output: outputs.update({layer: output}))
    whole = logits_of(actor, games)
    assert outputs.keys() == set(actor.modules())
    assert all(output.min() < 0 for output in outputs.values())  # none was rectified in place
    actor.layers[1].register_forward_hook(lambda _, __, output: 0 * output)
    assert not torch.allclose(logits_of(actor, games), whole)


@every_table
def test_the_built_in_network_is_saved_as_such(players, path):
    assert save_checkpoint(load_actor("easy", players), str(path), critic="easy") == path
    saved, easy = checkpoint_of(path), checkpoint_of("easy", players)
    np.testing.assert_equal((saved.actor, saved.critic), (easy.actor, easy.critic))
    assert version_of(path) == ("3" if players == 5 else "1")  # which keeps its mask


def test_with_no_critic_it_plays_in_javascript_and_onnx(path):
    save_checkpoint(load_actor("standard"), path, num_players=2)
    assert (read_checkpoint(path).critic, version_of(path)) == ([], "2")
    views = in_play(2).views()
    expected = load("standard").act_many(views)
    assert load(path).act_many(views) == expected

    body = (
        "const agent = await loadAgent(given.path); return given.views.map((view) => agent.act(view).action);"
    )
    assert in_node(body, {"path": str(path), "views": [view.to_dict() for view in views]}) == expected

    command("export", path, "--onnx", model := path.with_suffix(".onnx"))
    names = ("dealer", "seat", "turned_up", "trump_exchange", "hand")
    inputs = {name: np.array([getattr(view, name) for view in views], np.int32) for name in names}
    inputs["moves"] = np.array([[*view.moves, *[-1] * (42 - len(view.moves))] for view in views], np.int32)
    assert onnxruntime.InferenceSession(model).run(["action"], inputs)[0].tolist() == expected


@pytest.mark.parametrize("relabel_suits", [True, "trump", False])
@pytest.mark.parametrize("players", [2, 5])
def test_any_actor_plays_as_it_did_before_it_was_saved(players, relabel_suits, path):
    module, games = Wrapped(players), in_play(players, relabel_suits=relabel_suits)
    nn.init.normal_(module.inner.layers[0].weight)
    save_checkpoint(module, path, players, relabel_suits=relabel_suits, critic="easy")
    again = load_actor(f"{path}:actor={__name__}:Wrapped,effort=4")
    assert type(again) is Wrapped
    assert games.actions_of(load(path, actor=Wrapped)).tolist() == moves_of(module, games)
    assert moves_of(again, games) == moves_of(module, games)
    assert version_of(path) == ("1" if players == 2 and relabel_suits else "2")


def test_saving_leaves_a_module_in_training_as_it_was(path):
    def build(players):
        module = Small(players)
        module.read = nn.Sequential(module.read, nn.BatchNorm1d(4), nn.Dropout().eval())
        return module

    save_checkpoint(module := build(2), path, actor=build)
    assert [part.training for part in module.read] == [True, True, False]
    assert module.read[1].num_batches_tracked == 0
    assert version_of(path) == "2"


@pytest.mark.parametrize(
    "table", [{"players": 2, "trump_exchange": True}, {"players": 4, "partners_show": True}, {"players": 5}]
)
@pytest.mark.parametrize("relabel_suits", [True, "trump", False])
def test_a_level_plays_its_own_moves_however_the_suits_are_named(table, relabel_suits):
    games, agreed = in_play(**table, moves=0, size=30, relabel_suits=relabel_suits), []
    actor, level = load_actor("standard-v1", table["players"]), load("standard-v1")
    while not games.over.all():
        agreed += (moves_of(actor, games) == (own := games.actions_of(level)))[~games.over].tolist()
        games.step(own)
    assert np.mean(agreed) >= (1 if relabel_suits is True else 0.98)  # two suits may look just alike


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize(
    ("learnt", "refused"), [(True, ["trump", False]), ("trump", [False]), (False, [])], ids=str
)
def test_an_actor_of_ones_own_refuses_suits_that_are_not_as_it_learnt_them(players, learnt, refused, path):
    actor = load_actor(save_checkpoint(Aimless(players), path, players, relabel_suits=learnt), actor=Aimless)
    for given in (True, "trump", False):
        games = in_play(players, relabel_suits=given)
        if given in refused:
            with pytest.raises(BriscolaError, match=f"relabel_suits={learnt!r}"):
                logits_of(actor, games)
        else:
            assert len(logits_of(actor, games)) == len(games)


@pytest.mark.parametrize("relabel_suits", ["trump", False])
def test_an_actor_that_is_loaded_and_saved_again_is_the_same_player(relabel_suits, path, tmp_path):
    save_checkpoint(Small(4), path, 4, relabel_suits=relabel_suits)
    again = save_checkpoint(copy.deepcopy(load_actor(path, actor=Small)), tmp_path / "again")
    assert again.read_bytes() == path.read_bytes()


def test_a_checkpoint_that_plays_with_the_mask_keeps_it(path, tmp_path):
    path.write_bytes(checkpoint_bytes(replace(checkpoint_of("easy-v1"), masked=True)))
    assert checkpoint_of(save_checkpoint(load_actor(path), tmp_path / "again")).masked


@pytest.mark.parametrize("wrap", [partial(torch.compile, backend="eager"), nn.DataParallel, AveragedModel])
@pytest.mark.parametrize("build", [Small, partial(load_actor, "easy")], ids=["own", "level"])
def test_the_module_within_a_wrapper_is_saved(wrap, build, path, tmp_path):
    bare = save_checkpoint(module := build(2), tmp_path / "bare")
    assert save_checkpoint(wrap(module), path).read_bytes() == bare.read_bytes()


@pytest.mark.parametrize("change", [nn.Module.half, nn.Module.double, nn.Module.bfloat16, nn.Module.float])
def test_a_level_is_saved_in_any_precision_and_for_any_suits(change, path):
    actor = change(load_actor("easy"))
    save_checkpoint(actor, path, relabel_suits=False)
    for (weight, _), layer in zip(checkpoint_of(path).actor, actor.layers, strict=True):
        np.testing.assert_allclose(weight, layer.weight.detach().float(), atol=1e-7)


def test_a_pruned_level_is_saved_as_it_plays(path):
    actor, games = load_actor("easy"), in_play(2, size=100)
    prune.l1_unstructured(actor.layers[0], "weight", 0.9)
    assert moves_of(load_actor(save_checkpoint(actor, path)), games) == moves_of(actor, games)
    assert moves_of(actor, games) != moves_of(load_actor("easy"), games)


def silence_a_unit(layer):
    layer.register_forward_hook(lambda _, __, output: output.index_fill(-1, torch.tensor(0), 0))


def altered(change, actor=None):
    actor = actor or MlpActor(2, 8)
    with torch.no_grad():
        change(actor)
    return actor


@pytest.mark.parametrize(
    ("module", "keywords", "message"),
    [
        (
            Returning(40),
            {},
            r"Returning must return logits of shape \(\d+, 42\), not float32 of shape \(\d+, 40\)",
        ),
        (Returning(42), {"variant": "chiamata"}, r"shape \(\d+, 116\)"),
        (Returning(42, np.nan), {}, "NaN"),
        (Small(2), {"num_players": 4}, "Small cannot be called.*shapes"),
        (nn.Linear(3, 42), {}, r"cannot be called as actor\(observation, history\)"),
        (MlpActor(2, 8), {"num_players": 4}, "for 2 players, not 4"),
        (altered(lambda it: it.layers[0].bias.fill_(1e6)), {}, "float16"),
        (altered(lambda it: it.register_forward_hook(lambda *a: a[2] + 1)), {}, "no longer the built-in"),
        (altered(lambda it: it.layers.insert(1, nn.Tanh())), {}, "no longer the built-in"),
        (altered(lambda it: silence_a_unit(it.layers[1]), load_actor("easy")), {}, "no longer the built-in"),
        (altered(lambda it: [it.layers[1].bias.fill_(-99), silence_a_unit(it.layers[1])]), {}, "layer 1"),
        (altered(lambda it: silence_a_unit(it.head), Small(2)), {}, "would play otherwise"),
        (altered(silence_a_unit, nn.DataParallel(Small(2))), {}, "would not load"),
        (altered(lambda it: prune.l1_unstructured(it.read, "weight", 0.5), Small(2)), {}, "would not load"),
        (MlpActor(2, 8), {"relabel_suits": False}, "would not load.*give that as actor="),
        (Returning(42), {}, "would not load"),
        (Small, {}, "must be a torch.nn.Module"),
        (Small(2), {"num_players": 3}, "2 or 4, not 3"),
        (Small(2), {"num_players": 2, "variant": "chiamata"}, "Chiamata is for 5"),
        (Small(2), {"relabel_suits": "no"}, "relabel_suits must be"),
        (Small(2), {"critic": level_path("easy", 4)}, "for 4 players, not 2"),
        (Small(2), {"critic": "greedy"}, "has no network"),
        (Small(2), {"critic": Small(2)}, "a level or a checkpoint's path, not Small"),
    ],
)
def test_a_wrong_module_gets_one_line_and_nothing_is_written(module, keywords, message, path):
    path.write_bytes(b"before")
    with pytest.raises(BriscolaError, match=message) as caught:
        save_checkpoint(module, path, **keywords)
    assert "\n" not in str(caught.value)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"before"]


def test_what_holds_no_such_network_is_refused(path):
    save_checkpoint(Small(2), path)
    for refused, message in [
        (lambda: load_actor("heuristic"), "has no network"),
        (lambda: load_actor(level_path("easy", 4), 2), "for 4 players, not 2"),
        (lambda: load_actor(path), "name the class"),
        (lambda: load_actor(path, variant="chiamata", actor=Small), "for 2 players, not Chiamata"),
        (lambda: save_checkpoint(Small(2), path, critic=path), "has no critic"),
    ]:
        with pytest.raises(BriscolaError, match=message):
            refused()


@pytest.mark.parametrize("actor", [None, Small])
def test_training_starts_from_a_checkpoint_with_no_critic(actor, path):
    torch.manual_seed(0)
    module, games = Small(2) if actor else MlpActor(2, 8), in_play(2)
    settings = {key: value for key, value in SHORT.items() if key != "width"}
    settings |= {"init": str(save_checkpoint(module, path)), "decisions": 1}
    trained = train(settings, actor, out=path.parent / "run")
    assert read_checkpoint(trained).critic
    assert torch.allclose(
        logits_of(load_actor(trained, actor=actor), games), logits_of(module, games), atol=0.01
    )


@every_table
def test_a_class_of_ones_own_is_searched_as_the_built_in_network_is(players, path):
    view = next(view for view in in_play(players).views() if len(view.legal_actions) > 1)

    def values(module, critic, options=""):
        analysis = load(
            f"{save_checkpoint(module, path, players, critic=critic)}:{options}effort=4", 0
        ).analyse(view)
        return analysis.values if players == 5 else analysis.chances

    own = f"actor={__name__}:Wrapped,"
    borrowing = values(load_actor("easy-v1", players), None)
    assert borrowing == values(load_actor("easy-v1", players), "expert-v1")
    assert values(Wrapped(players), None, own) == pytest.approx(borrowing, abs=1e-3)
    if players < 5:
        with_its_own = values(Wrapped(players), "easy-v1", own)
        assert with_its_own == pytest.approx(
            load(f"{level_path('easy', players)}:4", 0).analyse(view).chances, abs=1e-3
        )
        assert with_its_own != pytest.approx(borrowing, abs=1e-3)


@pytest.mark.parametrize(("players", "even", "hands"), [(4, 0.5, 60), (5, 0, 100)])
def test_the_search_beats_the_bare_actor(players, even, hands, path):
    """At tables where no exact ending helps it."""
    bare = f"{save_checkpoint(Aimless(players), path, players)}:actor={__name__}:Aimless"
    result = evaluate(f"{bare},effort=2", bare, hands=hands, **Options.for_size(players).keywords())
    assert result.interval[0] > even
