"""`briscola compile`, on the cache that all the tests share."""

import pytest
from command_line import briscola

from briscola_env import BriscolaError
from briscola_env.app import warm_up
from briscola_env.app.commands.compile import compile_ahead
from briscola_env.engine import numba_cache


def test_nobody_waits_for_the_compiler_afterwards():
    assert briscola("compile").returncode == 0
    played = briscola("arena", "expert:2", "standard", "--players", "4", "--hands", "2")
    assert played.returncode == 0
    assert "Compiling" not in played.stderr


def test_it_fails_if_the_code_cannot_be_kept(monkeypatch):
    monkeypatch.setattr(numba_cache, "failures", [])
    monkeypatch.setattr(numba_cache.log, "setLevel", lambda _: None)
    monkeypatch.setattr(warm_up, "agents", lambda: numba_cache.failures.append("No space left on device"))
    with pytest.raises(BriscolaError, match=r"No space left on device\. Set NUMBA_CACHE_DIR"):
        compile_ahead()
