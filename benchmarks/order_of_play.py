"""Does a memory of the order of play help? A recurrent actor beside the built-in one, with four players.

python benchmarks/order_of_play.py cost                              # of a decision, on one core
python benchmarks/order_of_play.py train runs/order --device cuda    # nine runs at once; it can be resumed
python benchmarks/order_of_play.py compare runs/order
"""

import argparse
import functools
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from briscola_env.agents import evaluate
from briscola_env.agents.arena.intervals import pooled_interval
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import Config
from briscola_env.train.plan import Plan
from briscola_env.train.ppo import Learner

CHECKOUT = Path(__file__).resolve().parents[1]
RECURRENT = "examples.recurrent_actor:RecurrentActor"
ACTORS = {"built-in": "", "recurrent": RECURRENT, "recurrent-short": RECURRENT}
SEEDS = (1, 2, 3)
ARENA_SEED = 77


def cost(hands_per_round: int, rounds: int = 7) -> None:
    """The two take turns, so that a machine's changing speed falls on both alike."""

    def rate(learner: Learner) -> float:
        before, began = learner.progress.decisions, time.process_time()
        learner.train_round()
        return (learner.progress.decisions - before) / (time.process_time() - began)

    config = Config(players=4, hands_per_round=hands_per_round)
    learners = [Learner(Plan(config, actor), Cluster()) for actor in (None, RECURRENT)]
    with threadpool_limits(1):
        _warm_up, *rates = ([rate(learner) for learner in learners] for _ in range(1 + rounds))
    built_in, recurrent = np.median(rates, axis=0)
    ratios = ", ".join(f"{first / second:.2f}" for first, second in rates)
    print(f"Decisions a second of processor time: built-in {built_in:,.0f}, recurrent {recurrent:,.0f}")
    print(f"The ratio by round: {ratios}")


def start(arguments: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen([sys.executable, "-m", "briscola_env", *arguments])


def train(folder: Path, decisions: str, short: str, hands_per_round: int, device: str) -> None:
    runs = []
    for arm, actor in ACTORS.items():
        for seed in SEEDS:
            out, length = folder / f"{arm}-{seed}", short if arm == "recurrent-short" else decisions
            flags = [f"--actor={actor}", f"--decisions={length}", f"--seed={seed}", f"--device={device}"]
            flags += ["--resume"] if (out / "state.safetensors").exists() else []
            flags += ["--players=4", f"--set=hands_per_round={hands_per_round}"]
            runs.append(start(["train", f"--out={out}", *flags]))
    statuses = [run.wait() for run in runs]
    if any(statuses):
        sys.exit("not every run has finished")


def compare(folder: Path, hands: int) -> None:
    def spec(arm: str, seed: int) -> str:
        if arm not in ACTORS:
            return arm
        path = folder / f"{arm}-{seed}" / "policy.safetensors"
        return f"{path}:actor={ACTORS[arm]}" if ACTORS[arm] else str(path)

    play = functools.partial(evaluate, hands=hands, num_players=4, seed=ARENA_SEED)
    pairings = [(arm, "heuristic") for arm in ACTORS] + [(arm, "built-in") for arm in ACTORS if ACTORS[arm]]
    print(f"Means, with 95% intervals over seeds and deals; each seed plays {hands:,} hands:")
    for arm, rival in pairings:
        scores = np.array([play(spec(arm, seed), spec(rival, seed)).scores for seed in SEEDS])
        low, high = pooled_interval(scores)
        each = ", ".join(f"{score:.2%}" for score in scores.mean(axis=1))
        print(f"{arm} against {rival}: {scores.mean():.2%} ({low:.2%} to {high:.2%}); by seed {each}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=["cost", "train", "compare"])
    parser.add_argument("folder", type=Path, nargs="?", default=Path("runs/order"))
    parser.add_argument("--decisions", default="30M")
    parser.add_argument("--short", default="10M", help="the recurrent actor's, in the built-in one's time")
    parser.add_argument("--hands-per-round", type=int, default=1024)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--hands", type=int, default=20_000)
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    os.chdir(CHECKOUT)  # where the actor is found
    if arguments.step == "cost":
        cost(arguments.hands_per_round)
    elif arguments.step == "train":
        train(folder, arguments.decisions, arguments.short, arguments.hands_per_round, arguments.device)
    else:
        compare(folder, arguments.hands)


if __name__ == "__main__":
    main()
