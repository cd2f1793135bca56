import io
import sys
from contextlib import ExitStack, closing

import pytest
from fastapi.testclient import TestClient
from friend_clients import Friend
from table_fixtures import FixedShuffler, plain_roster, serving

from briscola_env.app import cli
from briscola_env.app.web.server import create_app
from briscola_env.app.web.store import Store


@pytest.fixture
def shuffler():
    return FixedShuffler()


@pytest.fixture
def roster():
    return plain_roster()


@pytest.fixture
def client(tmp_path, roster, shuffler):
    with (
        closing(Store(tmp_path)) as store,
        TestClient(create_app(store, roster, shuffler), "http://localhost") as client,
    ):
        yield client


@pytest.fixture
def run_briscola(monkeypatch, capsys):
    """Runs the command in this process, and gives its output and its error message, if any."""

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["briscola", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        with pytest.raises(SystemExit) as leaving:
            cli.main()
        return capsys.readouterr().out, leaving.value.code or None

    return run


@pytest.fixture
def address(tmp_path, roster, shuffler):
    with serving(tmp_path, roster, shuffler) as address:
        yield address


@pytest.fixture
def friend(request):
    """Makes a person with a browser of their own, by default for the server at `address`."""
    with ExitStack() as friends:

        def make(name, address=None, **settings):
            return friends.enter_context(
                closing(Friend(address or request.getfixturevalue("address"), name, **settings))
            )

        yield make
