"""Two threads, each stepping a `GameBatch` of its own, against one. It needs two idle cores."""

import time
from concurrent.futures import ThreadPoolExecutor

from plain_loop import first_legal_play
from timing import ROUNDS, Work, ratio

GAMES, HANDS_A_ROUND = 4096, 10


def rate_by_the_clock(works: list[Work]) -> float:
    with ThreadPoolExecutor(len(works)) as threads:
        began = time.perf_counter()
        moves = sum(threads.map(lambda work: sum(work() for _ in range(HANDS_A_ROUND)), works))
        return moves / (time.perf_counter() - began)


if __name__ == "__main__":
    for dtype in ("uint8", "float32"):
        works = [first_legal_play(GAMES, dtype) for _ in range(2)]
        rate_by_the_clock(works)  # compiles
        rounds = [(rate_by_the_clock(works), rate_by_the_clock(works[:1])) for _ in range(ROUNDS)]
        print(f"{dtype}: two threads are {ratio(*zip(*rounds, strict=True))}")
