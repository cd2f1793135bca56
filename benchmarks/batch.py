"""`GameBatch` against pgx's leduc_holdem at its quickest, on one thread.

Each side has a process of its own, since pgx is slower in one that it shares with ours.
"""

import itertools
import multiprocessing
import os
import statistics
from concurrent.futures import ProcessPoolExecutor

from timing import ROUNDS, Work, rate, rates, ratio

OUR_GAMES = 4096
PGX_GAMES = (4096, 16_384, 65_536, 262_144)

works: dict[str, Work] = {}
"""Those of this process's side."""


def prepare_ours() -> list[str]:
    from plain_loop import first_legal_play

    for dtype in ("uint8", "float32"):
        work = works[f"GameBatch, {dtype}"] = first_legal_play(OUR_GAMES, dtype)
        work()  # compiles
    return list(works)


def prepare_pgx() -> str:
    """Try each way to run it, and name the quickest."""
    os.environ["PJRT_NPROC"] = "1"  # or XLA spends processor time on a thread for each core
    os.environ["JAX_CPU_ENABLE_ASYNC_DISPATCH"] = "false"
    from leduc import to_the_end, with_auto_reset

    for loop, games, argmax in itertools.product((to_the_end, with_auto_reset), PGX_GAMES, ("JAX", "NumPy")):
        works[f"pgx, {loop.__name__}, {games:,} games, {argmax}'s argmax"] = loop(games, argmax)
    tried = dict(zip(works, map(statistics.median, rates(*works.values(), rounds=7)), strict=True))
    for name, median in tried.items():
        print(f"tried {name}: {median:,.0f} moves a second", flush=True)
    return max(tried, key=tried.get)


def measure(name: str) -> float:
    return rate(works[name])


if __name__ == "__main__":
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, fresh) as ours, ProcessPoolExecutor(1, fresh) as theirs:
        names, peer = ours.submit(prepare_ours).result(), theirs.submit(prepare_pgx).result()
        sides = dict.fromkeys(names, ours) | {peer: theirs}
        measured: dict[str, list[float]] = {name: [] for name in sides}
        for _ in range(ROUNDS):
            for name, side in sides.items():
                measured[name].append(side.submit(measure, name).result())
    for name, own in measured.items():
        print(f"{name}: {statistics.median(own):,.0f} moves a second")
    for name in names:
        print(f"{name} against pgx: {ratio(measured[name], measured[peer])}")
