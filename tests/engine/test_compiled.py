"""The kernels' cache: what its key covers, and that no state of it stops a game."""

import errno
import importlib.util
import inspect
import os
import pkgutil
import sys
import tempfile

import numba
import pytest

import briscola_env
from briscola_env.encoding import chiamata_v1, v1
from briscola_env.engine import compiled, numba_cache
from briscola_env.game import chiamata, classic

KERNEL = """
from briscola_env.game import rules

def worth(card):
    return rules.points(card) + 1000
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(numba.config, "CACHE_LOCATOR_CLASSES", "", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def starts_compiling(folder, tmp_path, monkeypatch):
    """Runs a small kernel as a new process would, and tells whether it had to be compiled."""
    (tmp_path / "small.py").write_text(KERNEL)
    monkeypatch.syspath_prepend(tmp_path)

    def start():
        monkeypatch.delitem(sys.modules, "small", raising=False)
        kernel = compiled._compile(importlib.import_module("small").worth)
        assert kernel(39) == 1011
        return not kernel.stats.cache_hits

    return start


def flip_a_bit(data):
    at = data.index(b"ELF") + 200 if b"ELF" in data else len(data) // 2
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        ("*.nbi", lambda data: b""),
        ("*.nbi", lambda data: data[:-20]),
        ("*.nbc", lambda data: b""),
        ("*.nbc", lambda data: b"\0" * len(data)),
        ("*.nbc", flip_a_bit),
    ],
)
def test_a_damaged_cache_is_compiled_again_and_mended(starts_compiling, folder, files, damage):
    assert [starts_compiling(), starts_compiling()] == [True, False]
    (path,) = folder.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    assert [starts_compiling(), starts_compiling()] == [True, False]


def test_a_games_kernel_is_found_again_by_a_program_that_pickles_it_otherwise(folder, monkeypatch):
    monkeypatch.setattr(compiled, "_digest", lambda _: "fixed")

    def worth(game, _, card):
        return game.NUM_ACTIONS + card

    for program, is_cached in (("first", False), ("second", True)):
        worth.program = program
        for game, encoding in ((classic, v1), (chiamata, chiamata_v1)):
            kernel = compiled.compile_for(worth, game, encoding)
            assert (kernel(1), bool(kernel.stats.cache_hits)) == (game.NUM_ACTIONS + 1, is_cached)


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_full_disk_plays_uncached(starts_compiling, monkeypatch):
    monkeypatch.setattr(os, "replace", failing(errno.ENOSPC))
    assert [starts_compiling(), starts_compiling()] == [True, True]


@pytest.mark.parametrize("is_filled", [False, True])
def test_a_read_only_cache_is_still_read(starts_compiling, monkeypatch, is_filled):
    if is_filled:
        starts_compiling()
    # Permissions do not bind root, so this fails the probe by which Numba tests a folder.
    monkeypatch.setattr(tempfile, "TemporaryFile", failing(errno.EROFS))
    assert starts_compiling() != is_filled


def test_whoever_waits_for_the_compiler_is_told_once(starts_compiling, caplog, monkeypatch):
    monkeypatch.setattr("multiprocessing.parent_process", lambda: None)
    for expected in (1, 0):  # the second start finds the cache
        numba_cache._announce_compiling.cache_clear()
        caplog.clear()
        starts_compiling()
        assert caplog.text.count("`briscola compile` does it ahead of time") == expected


def modules_reached(function, found):
    """The modules of all of ours that a function names, and that those name in turn."""
    found[function] = {function.__module__}
    names, scopes = function.__code__.co_names, [function.__globals__]
    for scope in scopes:
        for value in (scope[name] for name in names if name in scope):
            if inspect.ismodule(value) and value.__name__.startswith("briscola_env"):
                found[function].add(value.__name__)
                scopes += [vars(value)] if vars(value) not in scopes else []
            elif inspect.isfunction(value) and value.__module__.startswith("briscola") and value not in found:
                modules_reached(value, found)
    return set().union(*found.values())


def test_a_kernels_key_covers_every_file_that_it_can_reach():
    for module in pkgutil.walk_packages(briscola_env.__path__, "briscola_env."):
        source = module.module_finder.find_spec(module.name).loader.get_source(module.name) or ""
        if "kernel\n" in source and (".train." not in module.name or importlib.util.find_spec("torch")):
            importlib.import_module(module.name)
    ours = [kernel for kernel in compiled.kernels if kernel.__module__.startswith("briscola_env")]
    reached = {kernel: modules_reached(kernel, {}) for kernel in ours}
    assert "briscola_env.game.rules" in reached[next(k for k in ours if k.__name__ == "_heuristic_actions")]
    for kernel, modules in reached.items():
        assert modules <= compiled.sources_of(kernel.__module__).keys(), kernel


def test_a_change_in_a_file_that_a_kernel_only_imports_compiles_it_again(starts_compiling, monkeypatch):
    starts_compiling()
    source = compiled._source
    monkeypatch.setattr(compiled, "_source", lambda name: source(name) + "#" * name.endswith("game.cards"))
    monkeypatch.setattr(compiled, "_digest", compiled._digest.__wrapped__)
    assert starts_compiling()
