"""Processor time and memory from a new process, with an empty cache, to its first move. For Linux."""

import compileall
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[1]
ROUNDS = int(os.environ.get("ROUNDS", 3))
BRISCOLA = [sys.executable, "-m", "briscola_env"]
TABLE = {"num_players": 2, "trump_exchange": False, "dealer": 1, "seat": 0}
# A close call with a move to explain, so that Expert searches, and with all that it must compile.
VIEW = json.dumps(TABLE | {"turned_up": "7S", "hand": ["4H", "5C", "2S"], "moves": ["KD", "2D"]})
IN_PYTHON = """import json, sys
from briscola_env import View, action_text
from briscola_env.agents import load
print(action_text(load(sys.argv[1]).act(View.from_dict(json.load(sys.stdin)))))"""


class Start(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def ask_by_pipe(child: subprocess.Popen) -> str:
    with child.stdin:
        print(VIEW, file=child.stdin)
    return child.stdout.read()


def ask_by_http(server: subprocess.Popen) -> str:
    address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
    body = f'{{"agent": "standard", "view": {VIEW}}}'.encode()
    request = urllib.request.Request(f"{address}/api/move", body, {"Content-Type": "application/json"})
    try:
        return urllib.request.urlopen(request).read().decode()
    finally:
        server.terminate()


def start(command: list, ask: Callable = ask_by_pipe, cache: str = "") -> Start:
    with tempfile.TemporaryDirectory() as empty:
        variables = os.environ | {"NUMBA_CACHE_DIR": cache or empty}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=CHECKOUT, env=variables, text=True, **pipes) as child:
            answer = ask(child)
            *_, usage = os.wait4(child.pid, 0)
    if not answer:
        sys.exit(f"no answer from {command}")
    return Start(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def python(spec: str) -> list[str]:
    return [sys.executable, "-c", IN_PYTHON, spec]


def node(script: str) -> list[str]:
    return ["node", "--input-type=module", "-e", script]


def medians(*starters: Callable[[], Start]) -> list[Start]:
    """They take turns, so that a busy spell slows them alike."""
    rounds = [[starter() for starter in starters] for _ in range(ROUNDS)]
    return [statistics.median_low(own) for own in zip(*rounds, strict=True)]


def ways(scratch: str) -> None:
    model = f"{scratch}/standard.onnx"
    subprocess.run([*BRISCOLA, "export", "standard", "--onnx", model], check=True)
    compiled = start([*BRISCOLA, "compile"], cache=scratch)
    print(f"briscola compile: {compiled}")
    in_javascript = f"""import {{ loadAgent }} from "./js/briscola.js";
        console.log((await loadAgent("checkpoints/standard-v2-2p.safetensors")).act({VIEW}));"""
    in_onnx = f"""import {{ loadAgent }} from "./examples/node/agent.js";
        console.log(await (await loadAgent("{model}"))({VIEW}));"""
    serve = [*BRISCOLA, "serve", "--port", "0", "--data", scratch]
    starters = {
        "Python": partial(start, python("standard")),
        "Python, Expert, compiled ahead": partial(start, python("expert"), cache=scratch),
        "JavaScript": partial(start, node(in_javascript)),
        "a child process": partial(start, [*BRISCOLA, "advise", "--lines", "--agent", "standard"]),
        "HTTP": partial(start, serve, ask=ask_by_http),
        "HTTP, compiled ahead": partial(start, serve, ask=ask_by_http, cache=scratch),
        "ONNX": partial(start, node(in_onnx)),
    }
    for name, median in zip(starters, medians(*starters.values()), strict=True):
        print(f"{name}: {median}")


if __name__ == "__main__":
    for package in ("briscola_env", "agents"):  # to bytecode, as pip does when it installs
        compileall.compile_dir(CHECKOUT / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        ways(scratch)
