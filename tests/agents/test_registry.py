import sys

import pytest
from random_play import movers_views

from briscola_env import BriscolaError
from briscola_env.agents import load
from briscola_env.agents.registry import level_path
from briscola_env.game.options import Options

VIEWS = movers_views(Options(2), 2)


@pytest.fixture
def own_module(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(
        "class Highest:\n"
        "    def act(self, view): return max(view.legal_actions)\n"
        "def seeded(seed):\n"
        "    from briscola_env.agents import load\n"
        "    return load('random', seed)\n"
        "def nothing(): return 3\n"
        "def needy(size): ...\n"
    )
    monkeypatch.chdir(tmp_path)
    yield
    sys.modules.pop("own_bots", None)


def test_a_path_is_that_network_alone():
    path = level_path("expert", 2)
    assert load(path).act_many(VIEWS) == load(str(path)).act_many(VIEWS) == load("expert:0").act_many(VIEWS)


def test_a_checkpoint_refuses_the_other_table_size():
    with pytest.raises(BriscolaError, match="trained for 4 players, not 2"):
        load(level_path("easy", 4)).act(VIEWS[0])


def test_names_ignore_case_and_stray_spaces():
    assert load(" Greedy ").act_many(VIEWS) == load("greedy").act_many(VIEWS)


def test_a_factory_is_found_in_the_working_folder(own_module):
    before = list(sys.path)
    assert load("own_bots:Highest").act_many(VIEWS) == [max(view.legal_actions) for view in VIEWS]
    assert load("own_bots:seeded", seed=3).act_many(VIEWS) == load("random", seed=3).act_many(VIEWS)
    assert sys.path == before


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("exprt", "did you mean 'expert'"),
        ("heuristics", "did you mean 'heuristic'"),
        ("", "choose from random"),
        ("expert:-1", "whole number"),
        ("expert:lots", "whole number"),
        ("expert:", "whole number"),
        ("expert:99999999", "whole number from 0 to"),
        ("easy:3", "only expert"),
        ("missing.safetensors", "missing.safetensors does not exist"),
        ("./", "is not a file"),
        ("x" * 5000 + ".safetensors", "cannot read the checkpoint"),
        ("no_such_module:make", "No module named 'no_such_module'"),
        ("own_bots:absent", "no function or class absent"),
        ("own_bots:nothing", "must return an object with act"),
        ("own_bots:needy", "callable with no argument"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_spec_names_its_fault(spec, message, own_module):
    with pytest.raises(BriscolaError, match=message):
        load(spec)


@pytest.mark.parametrize(("spec", "seed"), [(None, 0), (7, 0), ("random", 1.5), ("greedy", True)])
def test_wrong_types_are_type_errors(spec, seed):
    with pytest.raises(TypeError):
        load(spec, seed)
