"""Plays tables of friends on a real `briscola serve`: how soon a move reaches the others, and memory.

python benchmarks/friends_load.py [--tables 50] [--think 0.5] [--passing 2000] [--variant chiamata]
"""

import argparse
import json
import os
import random
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from typing import Any

import psutil
from table_load import running_server

TABLES = "/api/table/v1/tables"
OPENINGS = {"classic": (4, {"best_of": 1}), "chiamata": (5, {"variant": "chiamata", "hands": 1})}
MEMORY_READINGS = 5


class Person:
    """As in a browser: a cookie, one connection for the moves and one for the events."""

    def __init__(self, address: str) -> None:
        self._requests, self._events = (HTTPConnection(address, timeout=60) for _ in range(2))
        self._headers: dict[str, str] = {}
        self.sent: dict[int, float] = {}
        """When each of their moves left, by the revision that it made."""
        self.heard: dict[int, float] = {}
        """When each revision first reached them."""

    def close(self) -> None:
        self._requests.close()
        self._events.close()

    def post(self, path: str, **body: object) -> Any:
        # The server closes an idle connection, so each request opens its own.
        with closing(self._requests):
            self._requests.request("POST", path, json.dumps(body), self._headers)
            response = self._requests.getresponse()
            answer = response.read()
        if response.status >= 400:
            raise HTTPException(f"{response.status}: {answer.decode()}")
        self._headers["Cookie"] = response.headers["Set-Cookie"].partition(";")[0]
        return json.loads(answer)

    def states(self, table: str) -> Iterator[Any]:
        while True:  # the server ends each stream after a while
            self._events.request("GET", f"{table}/events", headers=self._headers)
            response = self._events.getresponse()
            if response.status >= 400:
                raise HTTPException(f"{response.status}: {response.read().decode()}")
            for line in response:
                if line.startswith(b"data: {"):
                    state = json.loads(line.removeprefix(b"data: "))
                    self.heard.setdefault(state["revision"], time.perf_counter())
                    yield state

    def play(self, table: str, think: float, last_revision: float) -> None:
        for state in self.states(table):
            revision = state["revision"]
            if state["count"] or revision >= last_revision:
                return
            if state["phase"] == "your_turn" and revision + 1 not in self.sent:
                time.sleep(random.uniform(0, 2 * think))
                move = random.choice((state.get("choices") or state["scene"]["hands"][0])[:3])
                self.sent[revision + 1] = time.perf_counter()
                self.post(table, action="play", revision=revision, move=move)


def play_table(address: str, variant: str, think: float, last_revision: float = float("inf")) -> list[float]:
    """For each move of a hand, the seconds until the last of the others had it. Any refusal raises."""
    seats, options = OPENINGS[variant]
    with ExitStack() as stack:
        host, *guests = people = [stack.enter_context(closing(Person(address))) for _ in range(seats)]
        table = f"{TABLES}/{host.post(TABLES, name='Host', **options)['id']}"
        for seat, guest in enumerate(guests, 1):
            guest.post(table, action="sit", name=f"Guest {seat}", seat=seat)
        host.post(table, action="deal")
        with ThreadPoolExecutor(seats) as pool:
            list(pool.map(lambda person: person.play(table, think, last_revision), people))
    return [
        max(heard_by(other, revision) for other in people if other is not mover) - sent
        for mover in people
        for revision, sent in mover.sent.items()
    ]


def heard_by(person: Person, revision: int) -> float:
    """Someone who was between two streams hears of a move with a later state."""
    return min(moment for heard, moment in person.heard.items() if heard >= revision)


def time_moves(address: str, variant: str, count: int, think: float) -> None:
    with ThreadPoolExecutor(count) as pool:
        tables = [pool.submit(play_table, address, variant, think) for _ in range(count)]
        errors = [error for table in tables if (error := table.exception())]
    print(f"{count} {variant} tables on {os.cpu_count()} cores: {len(errors)} errors")
    if errors:
        sys.exit("\n".join(map(repr, errors)))
    delays = [1000 * delay for table in tables for delay in table.result()]
    cuts = statistics.quantiles(delays, n=100)
    print(
        f"{len(delays):,} moves reached the others: median {cuts[49]:.0f} ms, 95% {cuts[94]:.0f} ms, "
        f"99% {cuts[98]:.0f} ms, slowest {max(delays):.0f} ms"
    )


def watch_memory(address: str, variant: str, count: int) -> None:
    """Each of these tables is seated and dealt, makes two moves, and is abandoned."""
    (server,) = psutil.Process().children()
    batch = count // MEMORY_READINGS
    for done in range(batch, count + 1, batch):
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: play_table(address, variant, 0, last_revision=3), range(batch)))
        print(f"after {done:,} more tables came and went: {server.memory_info().rss / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=50, help="tables that play a hand at once")
    parser.add_argument("--think", type=float, default=0.5, help="mean seconds before each move")
    parser.add_argument("--passing", type=int, default=2000, help="tables that then come and go")
    parser.add_argument("--variant", choices=OPENINGS, default="classic")
    arguments = parser.parse_args()
    with running_server() as address:
        time_moves(address, arguments.variant, arguments.tables, arguments.think)
        if arguments.passing >= MEMORY_READINGS:
            watch_memory(address, arguments.variant, arguments.passing)


if __name__ == "__main__":
    main()
