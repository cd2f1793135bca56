import hashlib
import pickle
import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest
from random_play import movers_views

from briscola_env import BriscolaError, Game
from briscola_env.agents import evaluate, load
from briscola_env.agents.arena import tournament
from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.agents.registry import checkpoint_of, level_path, name_of, table_sizes, version_of
from briscola_env.agents.search.classic.settings import SEARCH_V1
from briscola_env.agents.specs import BOTS, BUILT_IN, parse_spec
from briscola_env.agents.versions import BUILDERS, CHIAMATA, CLASSIC, Level
from briscola_env.engine.asking import as_rows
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
    path = level_path("expert", 2, version=2)
    assert load(path).act_many(VIEWS) == load(str(path)).act_many(VIEWS) == load("expert:0").act_many(VIEWS)


def test_a_path_with_an_effort_is_that_network_under_the_search():
    path = level_path("expert", 2)
    specs = (f"{path}:4", f"{path}: Effort = 4", "expert-v1:effort=4")
    moves = load("expert-v1:4", 1).act_many(VIEWS)
    assert all(load(spec, 1).act_many(VIEWS) == moves for spec in specs)
    assert moves != load(f"{path}:0").act_many(VIEWS)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_bare_name_is_the_newest_version(name):
    pinned = f"{name}-v{1 if name in BOTS else 2}"
    assert version_of(load(name)) == version_of(load(f" {pinned.upper()}")) == pinned


def test_every_built_in_name_has_a_builder():
    assert {name for _, name, _ in BUILDERS} == set(BUILT_IN)


def with_belief(**changes):
    return replace(SEARCH_V1, belief=replace(SEARCH_V1.belief, **changes))


@pytest.mark.parametrize(
    "second",
    [
        Level("easy", effort=64),
        Level("expert", effort=2),
        Level("expert", effort=64, search=with_belief(candidates_per_seat=2)),
        Level("expert", effort=64, search=replace(SEARCH_V1, plans=SEARCH_V1.plans[:1])),
        Level("expert", 64, with_belief(styles=SEARCH_V1.belief.styles._replace(priors=np.full(9, 1 / 9)))),
    ],
    ids=["checkpoints", "effort", "belief", "plans", "styles"],
)
def test_a_second_version_moves_the_bare_name_alone(second, monkeypatch):
    def analysis(spec):
        return load(spec, 0).analyse(VIEWS[14])

    before = analysis("expert-v1")
    monkeypatch.setitem(BUILDERS, (CLASSIC, "expert", 2), second)
    assert analysis("expert-v1") == before != analysis("expert") == analysis("expert-v2")
    assert [version_of(load(spec)) for spec in ("expert", "expert-v1:0")] == ["expert-v2", "expert-v1:0"]


@pytest.mark.parametrize(("variant", "moved", "other"), [(CLASSIC, 2, 5), (CHIAMATA, 5, 2)])
def test_versions_count_for_each_game_apart(variant, moved, other, monkeypatch):
    monkeypatch.setitem(BUILDERS, (variant, "greedy", 2), BUILDERS[variant, "random", 1])
    assert load("greedy").at_table(moved).pinned == load("greedy-v2").at_table(moved).pinned == "greedy-v2"
    assert load("greedy").at_table(other).pinned == load("greedy-v1").at_table(moved).pinned == "greedy-v1"
    assert load("greedy").at_table(moved).draws
    assert not load("greedy").at_table(other).draws
    with pytest.raises(BriscolaError, match=r"no version 2 in the variant \w+: .* newest is greedy-v1"):
        load("greedy-v2").act(Game(**Options.for_size(other).keywords(), seed=0, dealer=0).view(1))


def test_a_second_version_leaves_suite_1_and_the_first_versions_files(monkeypatch):
    monkeypatch.setitem(SCORINGS["classic"].suites, 1, SCORINGS["classic"].suites[1]._replace(hands=2))
    before, first = tournament.suite("greedy-v1", 1).to_dict(), checkpoint_of("expert-v1")
    for name in BUILT_IN:
        second = BUILDERS[CLASSIC, "random", 1] if name in BOTS else Level("easy")
        monkeypatch.setitem(BUILDERS, (CLASSIC, name, 2), second)
    assert checkpoint_of("expert-v1") is first is not checkpoint_of("expert")
    assert level_path("expert", 2, version=2).name == "easy-2p.safetensors"
    after = tournament.suite("greedy-v1", 1).to_dict()
    assert after == before
    digest = hashlib.sha256(level_path("expert", 2, version=1).read_bytes()).hexdigest()
    assert after["checkpoints"]["expert-2p.safetensors"] == digest


@pytest.mark.parametrize(
    "spec", [*BOTS, "easy", "standard", "expert:0", "expert:temperature=1", level_path("easy", 2)], ids=str
)
def test_an_agent_that_does_not_search_says_how_to_get_an_analysis(spec):
    agent = load(spec)
    assert not agent.can_analyse
    with pytest.raises(BriscolaError, match=r'does not search.*load "expert"'):
        agent.analyse(VIEWS[0])
    with pytest.raises(BriscolaError, match="does not search"):
        agent.analyse_many(VIEWS)


@pytest.mark.parametrize("spec", [*BOTS, "easy", "expert:0", "expert:2", "easy:temperature=5"])
def test_an_agent_says_truly_whether_it_draws(spec):
    agent = load(spec, 0)
    copy, moves = pickle.loads(pickle.dumps(agent)), agent.act_many(VIEWS)
    assert copy.act_many(VIEWS) == moves
    assert (agent.act_many(VIEWS) != moves) == agent.draws
    assert (agent.views_together is not None) == agent.can_analyse


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("greedy", "greedy-v1 has no network"),
        ("own_bots:Highest", "own_bots:Highest has no network"),
        ("easy:temperature=1", "leave the temperature out"),
    ],
)
def test_only_a_plain_network_gives_its_checkpoint(spec, message, own_module):
    with pytest.raises(BriscolaError, match=message):
        checkpoint_of(spec)


def test_a_name_holds_no_control_characters(tmp_path):
    path = shutil.copy(level_path("easy", 2), tmp_path / "è\x1b[31m\n\x9b\u202e.safetensors")
    name = str(tmp_path / r"è\x1b[31m\n\x9b\u202e.safetensors")
    assert name_of(path) == name_of(str(path)) == load(path).name == evaluate(path, hands=2).agent == name
    agent = load("greedy")
    agent.name = "a\x1bb"
    assert name_of(agent) == r"a\x1bb"


@pytest.mark.parametrize("temperature", [0.5, 4])
def test_a_temperature_draws_from_the_softmax(temperature):
    logits = load("standard").logits(as_rows(VIEWS)).astype(float)
    weights = np.exp((logits - logits.max(axis=1, keepdims=True)) / temperature)
    chances = weights / weights.sum(axis=1, keepdims=True)
    row = chances.max(axis=1).argmin()
    drawn = load(f"standard:temperature={temperature}", 0).act_many([VIEWS[row]] * 4000)
    assert np.bincount(drawn, minlength=42) / 4000 == pytest.approx(chances[row], abs=0.025)


def test_a_temperature_repeats_by_its_seed_and_means_no_search():
    first, again, other = (load("expert:temperature=5", seed).act_many(VIEWS) for seed in (1, 1, 2))
    assert first == again == load("expert:0,temperature=5", 1).act_many(VIEWS) != other
    for cold in ("0", "1e-320"):
        assert load(f"expert:temperature={cold}").act_many(VIEWS) == load("expert:0").act_many(VIEWS)


@pytest.mark.parametrize("name", ["run:64", "a:temperature=1", "greedy-v1"])
def test_the_whole_name_of_an_existing_file_is_that_file(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(level_path("easy", 2), name)
    assert load(name).act_many(VIEWS) == load("easy-v1").act_many(VIEWS)


@pytest.mark.parametrize("path", [r"C:\runs\policy.safetensors", "c:/runs/12:30/policy.safetensors"])
def test_a_drive_letter_is_part_of_the_path(path):
    assert (parse_spec(path).source, parse_spec(path).effort) == (path, None)
    assert (parse_spec(f"{path}:8").source, parse_spec(f"{path}:8").effort) == (path, 8)


def test_an_agent_tells_its_table_sizes():
    path = level_path("easy", 4)
    assert {table_sizes(load(spec)) for spec in (path, f"{path}:8", f"{path}:temperature=1")} == {(4,)}
    assert {table_sizes(load(spec)) for spec in ("greedy", "expert", "easy:temperature=1")} == {(2, 4, 5)}


@pytest.mark.parametrize("effort", [0, 2])
def test_a_checkpoint_refuses_the_other_table_size(effort):
    with pytest.raises(BriscolaError, match="trained for 4 players, not 2"):
        load(f"{level_path('easy', 4)}:{effort}").act(VIEWS[0])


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
        ("expert-v3", "no version 3: this package's newest is expert-v2"),
        ("greedy-v0", "no version 0"),
        ("greedy:temperature=1", "only a network takes a temperature"),
        ("expert:8,temperature=1", "cannot go with an effort above 0"),
        ("expert:temperature=-1", "at least 0"),
        ("expert:temperature=nan", "at least 0"),
        ("expert:temperature=warm", "at least 0"),
        ("expert:temprature=1", "did you mean 'temperature'"),
        ("expert:4,effort=8", "effort is given twice"),
        ("expert:actor=own_bots:Highest", "only a checkpoint's path takes an actor"),
        ("own_bots:Highest:temperature=1", "a factory, which takes no option"),
        ("missing.safetensors:actor=own_bots:Highest,effort=8", "missing.safetensors does not exist"),
        ("missing.safetensors:actor=Highest", "package.module:Class"),
        ("missing.safetensors:actor=a:B,renamed_from=Old", "package.module:Class"),
        ("missing.safetensors:renamed_from=mine:Old", "give the actor too"),
        ("easy:renamed_from=mine:Old", "only a checkpoint's path takes an actor"),
        ("exprt:8", "did you mean 'expert'"),
        ("missing.safetensors:8", "missing.safetensors does not exist"),
        ("missing.safetensors:-8", "whole number"),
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
