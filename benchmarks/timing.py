"""Compares speeds on one core, fairly even on a busy machine."""

import statistics
import time
from collections.abc import Callable, Sequence

from threadpoolctl import threadpool_limits

ROUNDS = 25
SECONDS_A_ROUND = 0.1

Work = Callable[[], int]
"""Does a little work, and returns how many steps or hands that was."""


def rates(*works: Work, rounds: int = ROUNDS) -> list[list[float]]:
    """For each work, its rate in each round. They take turns, and only this process's CPU time counts."""
    with threadpool_limits(1):
        for work in works:
            work()  # compiles, and fills the caches
        by_round = [[rate(work) for work in works] for _ in range(rounds)]
    return [list(own) for own in zip(*by_round, strict=True)]


def compare(works: dict[str, Work], unit: str) -> None:
    """Print each work's median rate, and the ratio of the first, which is ours, to each of the others."""
    ours, *peers = rates(*works.values())
    name, *peer_names = works
    print(f"{name}: {statistics.median(ours):,.0f} {unit} a second")
    for name, peer in zip(peer_names, peers, strict=True):
        print(f"{name}: {statistics.median(peer):,.0f} {unit} a second; the first is {ratio(ours, peer)}")


def ratio(ours: Sequence[float], peer: Sequence[float]) -> str:
    low, middle, high = statistics.quantiles([own / other for own, other in zip(ours, peer, strict=True)])
    return f"{middle:.2f} times as fast (quartiles {low:.2f} and {high:.2f})"


def rate(work: Work) -> float:
    done, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < SECONDS_A_ROUND:
        done += work()
    return done / elapsed
