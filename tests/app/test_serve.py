import re
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from command_line import BRISCOLA
from friend_clients import play_on
from table_fixtures import MATCHES, TABLES

from briscola_env.app.web.server import bind, listen


@contextmanager
def server_to_end_by(ending, folder, port=0):
    command = [*BRISCOLA, "serve", "--port", str(port), "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            server.send_signal(ending)
        assert [line for line in server.stderr if not line.startswith("Compiling")] == []


def test_one_server_has_a_folder_resumes_after_a_kill_and_leaves_a_whole_file(tmp_path, friend, run_briscola):
    with server_to_end_by(signal.SIGKILL, tmp_path) as address:
        assert address.startswith("http://127.0.0.1:")
        anna, bruno = friend("Anna", address), friend("Bruno", address)
        match = anna.client.post(MATCHES, json={"opponent": "expert"}).json()
        path = f"{MATCHES}/{match['id']}"
        hint = anna.client.post(path, json={"revision": 0, "action": "hint"}).json()["hint"]
        played = anna.client.post(path, json={"revision": 0, "action": "play", "move": hint["move"]}).json()
        bruno.join(anna.open_table(num_players=2), 1)
        invitation = f"{TABLES}/{anna.table}/invitation"
        assert anna.client.get(invitation).json()["command"].endswith(f"--port {address.rpartition(':')[2]}")
        assert tmp_path.name not in anna.client.get(invitation).text
        anna.do("deal")
        play_on([anna, bruno], stop=lambda state: state["scene"]["trick"])
        shared = bruno.state
        output, error = run_briscola("serve", "--port", 0, "--data", tmp_path)
        assert (output, error.count("\n")) == ("", 0)
        assert f"another server keeps its matches in {tmp_path}" in error
    # Bruno's stream is still open when this one stops.
    with server_to_end_by(signal.SIGTERM, tmp_path, address.rpartition(":")[2]):
        assert anna.client.get(path).json() == played["match"]
        again = bruno.listen()
    assert (played["match"]["assisted"], played["match"]["phase"]) == (True, "trick_over")
    assert (again["revision"], again["scene"]) == (shared["revision"], shared["scene"])
    assert [file.name for file in tmp_path.glob("matches*")] == ["matches.sqlite3"]
    with closing(sqlite3.connect(tmp_path / "matches.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM matches").fetchone() == (2,)


def test_the_port_refuses_connections_until_the_server_is_ready():
    with bind("127.0.0.1", 0) as listener:
        address = listener.getsockname()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(address)
        listen(listener)
        with socket.create_connection(address) as connection:
            assert connection.getpeername() == address


def test_a_port_in_use_is_a_plain_error(run_briscola, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        _, error = run_briscola("serve", "--port", port, "--data", tmp_path / "data")
    assert f"cannot listen on 127.0.0.1 port {port}" in error
    assert not (tmp_path / "data").exists()
