"""`briscola arena` with two jobs against one, by the clock and with start-up. It needs two idle cores.

python benchmarks/jobs.py [HANDS]
"""

import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "briscola_env", "arena", "expert", "heuristic", "--json"]
HANDS = int(sys.argv[1]) if sys.argv[1:] else 1000


def timed(hands: int, jobs: int) -> tuple[float, bytes]:
    began = time.perf_counter()
    output = subprocess.check_output([*COMMAND, "--hands", str(hands), "--jobs", str(jobs)])
    return time.perf_counter() - began, output


if __name__ == "__main__":
    timed(2, 1)  # everything is compiled after this
    (one, alone), (two, shared) = timed(HANDS, 1), timed(HANDS, 2)
    if alone != shared:
        sys.exit("the results differ")
    print(f"Expert, {HANDS} hands: {one:.1f} s with one job, {two:.1f} s with two")
    print(f"Two jobs are {one / two:.2f} times as fast.")
