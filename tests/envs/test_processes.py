import multiprocessing
import os
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from envs.playing import any_legal, assert_same

import briscola_env


@pytest.mark.parametrize("context", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()}))
def test_worker_processes_play_as_this_one_does(context):
    options = {"num_envs": 2, "opponent": ["random", "heuristic"]}
    native = gymnasium.make_vec("Briscola-v0", **options)
    first = native.reset(seed=0)  # so that kernels have run before the fork
    workers = gymnasium.make_vec(
        "Briscola-v0", **options, vectorization_mode="async", vector_kwargs={"context": context}
    )
    try:
        assert_same(workers.reset(seed=0), first)
        rng = np.random.default_rng(0)
        for _ in range(25):
            actions = any_legal(native.action_masks(), rng)
            assert_same(workers.step(actions), native.step(actions))
    finally:
        workers.close()


def test_it_runs_from_an_install_where_nothing_can_be_written(tmp_path):
    package = tmp_path / "briscola_env"
    shutil.copytree(Path(briscola_env.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in the place of each cache folder stops root too, which permissions would not.
    for source in package.rglob("__init__.py"):
        source.with_name("__pycache__").touch()
    blocked = str(package / "__pycache__")
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "NUMBA_CACHE_DIR"), blocked)
    script = (
        "import os, briscola_env, gymnasium;"
        "assert os.path.samefile(briscola_env.__path__[0], 'briscola_env');"
        "env = gymnasium.make('BriscolaSlots-v0'); env.reset(); env.step(0)"
    )
    before = sorted(tmp_path.rglob("*"))
    subprocess.run([sys.executable, "-B", "-c", script], cwd=tmp_path, env=os.environ | homes, check=True)
    assert sorted(tmp_path.rglob("*")) == before
