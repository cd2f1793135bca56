"""Does a memory of the order of play help? A recurrent actor beside the built-in one, with four players.

python benchmarks/order_of_play.py runs/order       # nine runs at once, on twelve cores; it can be resumed
"""

import argparse
import functools
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from briscola_env.agents import evaluate
from briscola_env.agents.arena.intervals import pooled_interval

CHECKOUT = Path(__file__).resolve().parents[1]
ACTOR = "examples.recurrent_actor:RecurrentActor"
SEEDS = (1, 2, 3)
HANDS_PER_ROUND = 512
ARENA_SEED = 77


def train(out: Path, decisions: str, processes: int, actor: str, seed: int) -> None:
    """Adds the run's processor time, that of its other processes included, to a file beside it."""
    flags = [f"--decisions={decisions}", f"--processes={processes}", f"--actor={actor}", f"--seed={seed}"]
    flags += [
        "--players=4",
        "--set=precision=float32",
        f"--set=hands_per_round={HANDS_PER_ROUND // processes}",
    ]
    flags += ["--resume"] if (out / "state.safetensors").exists() else []
    process = subprocess.Popen([sys.executable, "-m", "briscola_env", "train", f"--out={out}", *flags])
    _, process.returncode, usage = os.wait4(process.pid, 0)
    with out.with_suffix(".seconds").open("a") as file:
        print(usage.ru_utime + usage.ru_stime, file=file)
    if process.returncode:
        sys.exit(f"{out} did not finish")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--decisions", default="20M")
    parser.add_argument("--short", default="10M", help="the recurrent actor's, in the built-in one's time")
    parser.add_argument("--hands", type=int, default=40_000)
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(CHECKOUT)  # where the actor is found

    arms = {
        "built-in": (arguments.decisions, 1, ""),
        "recurrent": (arguments.decisions, 2, ACTOR),
        "recurrent-short": (arguments.short, 1, ACTOR),
    }
    with ThreadPoolExecutor(len(arms) * len(SEEDS)) as pool:
        runs = [
            pool.submit(train, folder / f"{arm}-{seed}", *arms[arm], seed) for arm in arms for seed in SEEDS
        ]
        for run in runs:
            run.result()
    for arm, (decisions, _, _) in arms.items():
        seconds = [sum(map(float, (folder / f"{arm}-{seed}.seconds").read_text().split())) for seed in SEEDS]
        print(f"{arm}: {decisions} decisions in {', '.join(f'{s / 60:.1f}' for s in seconds)} core-minutes")

    def spec(arm: str, seed: int) -> str:
        if arm not in arms:
            return arm
        path = folder / f"{arm}-{seed}" / "policy.safetensors"
        return f"{path}:actor={ACTOR}" if arms[arm][2] else str(path)

    play = functools.partial(evaluate, hands=arguments.hands, num_players=4, seed=ARENA_SEED)
    pairings = [(arm, "heuristic") for arm in arms] + [(arm, "built-in") for arm in arms if arm != "built-in"]
    with ProcessPoolExecutor() as pool:
        duels = {
            pair: [pool.submit(play, *(spec(arm, seed) for arm in pair)) for seed in SEEDS]
            for pair in pairings
        }
    print(f"Means, with 95% intervals over seeds and deals; each seed plays {arguments.hands:,} hands:")
    for (arm, rival), futures in duels.items():
        scores = np.array([future.result().scores for future in futures])
        low, high = pooled_interval(scores)
        each = ", ".join(f"{score:.2%}" for score in scores.mean(axis=1))
        print(f"{arm} against {rival}: {scores.mean():.2%} ({low:.2%} to {high:.2%}); by seed {each}")


if __name__ == "__main__":
    main()
