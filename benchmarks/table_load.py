"""Plays many tables at once on a real `briscola serve`, and reports errors and latency.

python benchmarks/table_load.py [--tables 50] [--players 2] [--think 0] [--expert-tables 0]
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from typing import Any

MATCHES = "/api/table/v1/matches"


@contextmanager
def running_server() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "briscola_env", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                yield next(found[1] for line in server.stdout if (found := re.search(r"http://(\S+)", line)))
            finally:
                server.terminate()


def play_match(address: str, opponent: str, players: int, think: float) -> list[float]:
    """The seconds that each request of a single-hand match took. Any refusal raises."""
    latencies: list[float] = []
    headers = {"Content-Type": "application/json"}

    def post(path: str, body: dict[str, Any]) -> Any:
        time.sleep(random.uniform(0, 2 * think))
        start = time.perf_counter()
        connection.request("POST", path, json.dumps(body), headers)
        response = connection.getresponse()
        answer = response.read()
        latencies.append(time.perf_counter() - start)
        if response.status >= 400:
            raise HTTPException(f"{response.status}: {answer.decode()}")
        headers["Cookie"] = response.headers["Set-Cookie"].partition(";")[0]
        return json.loads(answer)

    # The standard library's client costs little of the processor that it shares with the server.
    with closing(HTTPConnection(address, timeout=60)) as connection:
        match = post(MATCHES, {"opponent": opponent, "num_players": players, "best_of": 1})
        while match["phase"] != "match_over":
            action = {"action": "continue"}
            if match["phase"] == "your_turn":
                action = {"action": "play", "move": random.choice(match["scene"]["hands"][0])}
            match = post(f"{MATCHES}/{match['id']}", {"revision": match["revision"], **action})["match"]
    return latencies


def report(opponent: str, latencies: list[float]) -> None:
    cuts = [1000 * cut for cut in statistics.quantiles(latencies, n=100)]
    print(
        f"against {opponent}: {len(latencies):,} requests; median {cuts[49]:.0f} ms, "
        f"95% {cuts[94]:.0f} ms, 99% {cuts[98]:.0f} ms, slowest {1000 * max(latencies):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=50, help="tables against Standard")
    parser.add_argument("--expert-tables", type=int, default=0, help="tables against Expert beside them")
    parser.add_argument("--players", type=int, choices=(2, 4), default=2)
    parser.add_argument("--think", type=float, default=0, help="mean seconds before each request")
    arguments = parser.parse_args()
    opponents = ["standard"] * arguments.tables + ["expert"] * arguments.expert_tables

    with running_server() as address, ThreadPoolExecutor(len(opponents)) as pool:
        start = time.perf_counter()
        tables = [
            pool.submit(play_match, address, name, arguments.players, arguments.think) for name in opponents
        ]
        errors = [error for table in tables if (error := table.exception())]
        seconds = time.perf_counter() - start

    print(f"{len(tables)} tables on {os.cpu_count()} cores: {seconds:.1f} s, {len(errors)} errors")
    if errors:
        sys.exit("\n".join(map(repr, errors)))
    for opponent in dict.fromkeys(opponents):
        played = [table for table, name in zip(tables, opponents, strict=True) if name == opponent]
        report(opponent, [latency for table in played for latency in table.result()])


if __name__ == "__main__":
    main()
