"""The package as users get it: built, and installed somewhere else without torch."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
pytestmark = pytest.mark.install


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the tracked files as they are now."""
    folder = tmp_path_factory.mktemp("source")
    for name in run("git", "ls-files", "-z", cwd=CHECKOUT).split("\0")[:-1]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, folder / name, follow_symlinks=False)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", "-f", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "commit",
        "-qm",
        "Test",
        cwd=folder,
    )
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, source)  # an sdist, and a wheel from that
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def test_the_wheel_holds_every_file_and_nothing_at_the_top_level(source, wheel):
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    for_the_site = ("js/*.py", "js/briscola.js", "js/chiamata.js")
    folders = ("briscola_env", "agents", "train", "checkpoints")
    tracked = run("git", "ls-files", *folders, *for_the_site, cwd=source).split()
    files = [name.removeprefix("briscola_env/") for name in tracked if not (source / name).is_symlink()]
    assert names == {f"briscola_env/{name}" for name in files}
    assert wheel.stat().st_size < 16_000_000


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_arena_runs_with_no_torch(route, source, wheel, scripts, tmp_path):
    run(scripts / "python", "-m", "pip", "uninstall", "-qy", "briscola-env")
    target = wheel if route == "wheel" else f"git+{source.as_uri()}"
    run(scripts / "python", "-m", "pip", "install", "-q", "--no-compile", target)
    assert "torch" not in run(scripts / "python", "-m", "pip", "list")

    arena = [scripts / "briscola", "arena", "expert:2", "easy", "--hands", "4", "--json"]
    cold, warm = (json.loads(run(*arena, cwd=tmp_path)) for _ in range(2))  # Numba's cache, that is
    assert cold == warm
    assert cold["wins"] + cold["draws"] + cold["losses"] == 4

    run(scripts / "briscola", "site", tmp_path / "site")
    assert list(tmp_path.glob("site/*/js/chiamata.js"))

    training = subprocess.run([scripts / "briscola", "train"], capture_output=True, text=True, cwd=tmp_path)
    assert "extra [train]" in training.stderr
    assert "Traceback" not in training.stderr


def test_a_clone_without_symbolic_links_works_from_its_own_folder(source, tmp_path):
    run("git", "clone", "-q", "-c", "core.symlinks=false", source, tmp_path)
    assert (tmp_path / "briscola_env" / "agents").is_file()
    script = """
import briscola_env.agents, briscola_env.train.config
view = briscola_env.View(2, False, 1, 0, "7S", ["AH", "3C", "2S"], [])
assert briscola_env.agents.load("standard").act(view) in view.hand
print(briscola_env.agents.__file__)"""
    assert run(sys.executable, "-c", script, cwd=tmp_path).strip() == str(tmp_path / "agents" / "__init__.py")
