"""The trainer's speed on one core, beside a bare matrix product's.

python benchmarks/training.py [CONFIG.toml]
torchrun --nproc-per-node 2 benchmarks/training.py      # prints the rate of all processes together
"""

import sys
import time
from pathlib import Path

from threadpoolctl import threadpool_limits
from torch.profiler import profile

from briscola_env.train.cluster import joined
from briscola_env.train.config import Config, read_settings
from briscola_env.train.model import matmul_rate
from briscola_env.train.ppo import Learner

DECISIONS = 240_000
DENSE_PRODUCTS = ("aten::mm", "aten::addmm")
SPARSE_PRODUCTS = ("SparseInputLayer", "SparseInputLayerBackward")


def train(learner: Learner, decisions: int) -> tuple[int, float]:
    """The decisions made and the seconds taken, in as many rounds as this number needs."""
    start, began = learner.progress.decisions, time.perf_counter()
    while learner.progress.decisions < start + decisions:
        learner.train_round()
    return learner.progress.decisions - start, time.perf_counter() - began


def main() -> None:
    config = Config(**(read_settings(Path(sys.argv[1])) if sys.argv[1:] else {}))
    with joined() as cluster, threadpool_limits(1):
        learner = Learner(config, cluster)
        train(learner, DECISIONS // 8)  # everything is compiled after this
        decisions, seconds = train(learner, DECISIONS)
        if cluster.is_main:
            print(
                f"{decisions / seconds:,.0f} decisions a second, {learner.dtype}, processes: {cluster.size}"
            )
        if cluster.size > 1:
            return
        with profile(with_flops=True) as profiler:
            profiled, profiled_seconds = train(learner, DECISIONS // 8)
        events = profiler.key_averages()
        dense, sparse = (
            sum(event.cpu_time_total for event in events if event.key in keys) / 1e6 / profiled_seconds
            for keys in (DENSE_PRODUCTS, SPARSE_PRODUCTS)
        )
        flops = sum(event.flops for event in events if event.key in DENSE_PRODUCTS)
        rate = flops / profiled * decisions / seconds
        bare = matmul_rate(learner.dtype, learner.device, size=512, repeats=50)
        print(
            f"matrix products take {dense + sparse:.0%} of the time: {dense:.0%} dense, {sparse:.0%} sparse"
        )
        print(
            f"{rate / 1e9:.0f} dense GFLOPS overall, {rate / bare:.0%} of a bare product's {bare / 1e9:.0f}"
        )


if __name__ == "__main__":
    main()
