"""The trainer's speed in whole runs, and the share of them that scoring the curve takes.

python benchmarks/training.py                          # one process, then two
python benchmarks/training.py --processes 1 --decisions 20M --device cuda    # other flags go to the trainer
python benchmarks/training.py --games                  # Chiamata beside the classic game for four
"""

import argparse
import statistics
import subprocess
import sys
import tempfile

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from timing import Work, compare

from briscola_env.train.cluster import Cluster
from briscola_env.train.config import with_defaults
from briscola_env.train.plan import Plan
from briscola_env.train.ppo import Learner


def rounds(**settings: object) -> Work:
    """A round of training, from the start of a run."""
    learner = Learner(Plan(with_defaults(settings)), Cluster())

    def one_round() -> int:
        before = learner.progress.decisions
        learner.train_round()
        return learner.progress.decisions - before

    return one_round


def measure(flags: list[str]) -> tuple[float, float]:
    """A run's median rate over its rounds, and scoring's share of its time. Both are from its logs."""
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "briscola_env", "train", "--out", out, *flags]
        run = subprocess.run(command, capture_output=True, text=True)
        if run.returncode:
            sys.exit(run.stderr)
        logs = EventAccumulator(f"{out}/tensorboard").Reload()
    rounds, points = logs.Scalars("decisions_per_second"), logs.Scalars("score")
    rate = statistics.median(event.value for event in rounds[1:])
    round_ended = {event.step: event.wall_time for event in rounds}
    a_point = statistics.median(point.wall_time - round_ended[point.step] for point in points[2:])
    scoring = a_point * len(points)
    return rate, scoring / (scoring + points[-1].step / rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--processes", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--games", action="store_true", help="compare the processor time of a decision")
    arguments, flags = parser.parse_known_args()
    if arguments.games:
        parser.parse_args()  # it takes none of the trainer's flags
        compare(
            {"classic, four players": rounds(players=4), "Chiamata": rounds(variant="chiamata")}, "decisions"
        )
        return
    flags = ["--decisions=250k", *flags]
    runs = {f"{size} processes": [*flags, f"--processes={size}"] for size in arguments.processes}

    # They take turns, so that a machine's changing speed falls on all alike.
    repeats = [[measure(run) for run in runs.values()] for _ in range(arguments.repeats)]
    for index, name in enumerate(runs):
        rates, shares = zip(*(repeat[index] for repeat in repeats), strict=True)
        line = f"{name}: {statistics.median(rates):,.0f} decisions a second"
        if index:
            ratios = ", ".join(f"{repeat[index][0] / repeat[0][0]:.2f}" for repeat in repeats)
            line += f", by repeat {ratios} times the first"
        print(f"{line}; scoring takes {statistics.median(shares):.1%}")


if __name__ == "__main__":
    main()
