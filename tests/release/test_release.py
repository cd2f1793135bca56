"""A program written against a release gets the same results from this code, and its files still open."""

import importlib
import json
import shutil
import tomllib

import numpy as np
import pytest
from release import behaviour, fourth, second, third
from release.second import SAMPLES
from safetensors.numpy import load_file

from briscola_env.train import train

RELEASED = {
    name: part
    for release in (1, 2, 3, 4)
    for name, part in json.loads((SAMPLES / f"release-{release}.json").read_text()).items()
}
EXACT = behaviour.EXACT | second.EXACT | third.EXACT
NAMES = {
    "briscola_env": "ENCODING_VERSION BriscolaError Game GameBatch IllegalActionError View action_text env "
    "observation_layout parse_action policy_agent replay rules_text CHIAMATA_ENCODING_VERSION",
    "briscola_env.agents": "Agent Analysis Comparison Pooled Result compare evaluate load pool "
    "records_to_arrays cross_play round_robin",
    "briscola_env.briscola_v0": "env raw_env",
    "briscola_env.envs.openspiel": "as_agent as_bot state_from_view",
    "briscola_env.envs.sb3": "BriscolaVecEnv",
    "briscola_env.train": "MlpActor load_actor save_checkpoint train",
}
OPTIONAL = {"briscola_env.envs.openspiel": "pyspiel", "briscola_env.envs.sb3": "stable_baselines3"}


def assert_same_moves(now, then):
    # Rounding differs between processors, which may tip a near tie.
    assert sum(ours != theirs for ours, theirs in zip(now.split(), then.split(), strict=True)) <= 2


@pytest.mark.filterwarnings("ignore:.*made with a render_mode")
@pytest.mark.parametrize("part", EXACT)
def test_games_environments_bots_and_the_arena_are_exactly_as_released(part):
    assert EXACT[part]() == RELEASED[part]


@pytest.mark.parametrize("level", behaviour.LEVELS)
def test_a_level_makes_the_released_moves(level):
    assert_same_moves(" ".join(behaviour.moves(level).values()), " ".join(RELEASED[level].values()))


def test_expert_gives_the_released_chances_but_none_above_its_moves():
    for table, views in behaviour.chances().items():
        for now, then in zip(views, RELEASED["chances"][table], strict=True):
            np.testing.assert_allclose(now, np.minimum(then, max(now)), rtol=0, atol=0.002)
            assert np.isclose(then, max(now), rtol=0, atol=0.002).any()


@pytest.mark.parametrize("spec", second.CHECKPOINTS)
def test_a_stored_checkpoint_makes_its_moves(spec):
    assert_same_moves(second.checkpoint_moves(spec), RELEASED["checkpoints"][spec])


@pytest.mark.parametrize("spec", third.AGENTS)
def test_a_pinned_agent_or_a_checkpoint_makes_the_released_moves(spec):
    assert_same_moves(third.moves(spec), RELEASED["moves"][spec])


@pytest.mark.parametrize("name", fourth.AGENTS)
def test_chiamatas_second_levels_and_a_masked_checkpoint_make_their_moves(name):
    assert_same_moves(fourth.moves(name), RELEASED["chiamata"][name])


@pytest.mark.parametrize(
    ("release", "name"), [(release, name) for release in (second, third) for name in release.RECORDS]
)
def test_the_arena_writes_the_released_records(tmp_path, release, name):
    release.write_records(tmp_path / name)
    assert (tmp_path / name).read_text() == (SAMPLES / name).read_text()


@pytest.mark.parametrize("name", second.RUNS | third.RUNS)
def test_a_stored_run_goes_on_from_its_weights_settings_and_curve(tmp_path, monkeypatch, name):
    monkeypatch.chdir(SAMPLES)
    old, new = SAMPLES / name, shutil.copytree(SAMPLES / name, tmp_path / name)
    curve = (old / "curve.csv").read_text().splitlines()
    train({"decisions": int(curve[-1].split(",")[0]) + 1}, out=new, resume=True)

    assert (new / "curve.csv").read_text().splitlines()[:-1] == curve
    before, after = (tomllib.loads((folder / "config.toml").read_text()) for folder in (old, new))
    free = {"decisions", "league_share"} if before["opponent"] else {"decisions"}
    assert all(after[key] == before[key] for key in before.keys() - free)
    before, after = (load_file(folder / "policy.safetensors") for folder in (old, new))
    moved = [abs(after[key] - before[key]).max() for key in before if key.endswith("weight")]
    assert 0 < max(moved) < 0.02


@pytest.mark.parametrize("module", NAMES)
def test_every_released_name_is_still_offered(module):
    if module in OPTIONAL:
        pytest.importorskip(OPTIONAL[module])
    package = importlib.import_module(module)
    for name in NAMES[module].split():
        assert name in package.__all__
        assert getattr(package, name) is not None
