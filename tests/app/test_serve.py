import re
import socket
import subprocess
from contextlib import contextmanager

import httpx
from command_line import BRISCOLA
from table_fixtures import MATCHES


@contextmanager
def server_to_be_killed(folder):
    command = [*BRISCOLA, "serve", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            server.kill()


def test_a_killed_server_resumes_at_the_same_move_with_the_mark(tmp_path):
    with httpx.Client(timeout=60, trust_env=False) as client:
        with server_to_be_killed(tmp_path) as address:
            assert address.startswith("http://127.0.0.1:")
            match = client.post(address + MATCHES, json={"opponent": "expert"}).json()
            path = f"{MATCHES}/{match['id']}"
            hint = client.post(address + path, json={"revision": 0, "action": "hint"}).json()["hint"]
            move = {"revision": 0, "action": "play", "move": hint["move"]}
            played = client.post(address + path, json=move).json()["match"]
        with server_to_be_killed(tmp_path) as address:
            assert client.get(address + path).json() == played
    assert (played["assisted"], played["phase"]) == (True, "trick_over")


def test_a_port_in_use_is_a_plain_error(run_briscola, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        _, error = run_briscola("serve", "--port", port, "--data", tmp_path / "data")
    assert f"cannot listen on 127.0.0.1 port {port}" in error
    assert not (tmp_path / "data").exists()
