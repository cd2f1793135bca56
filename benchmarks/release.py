"""The environments, the arena and Expert's move, beside another version of this package.

python benchmarks/release.py CHECKOUT
"""

import contextlib
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

from threadpoolctl import threadpool_limits
from timing import ROUNDS, Work, rate, ratio


def import_from(checkout: Path) -> None:
    sys.path.insert(0, str(checkout))
    import briscola_env

    if not Path(briscola_env.__file__).is_relative_to(checkout):
        sys.exit(f"{checkout} holds no briscola_env")


@cache
def works() -> dict[str, Work]:
    """In a process that has called `import_from`."""
    import aec_env
    import arena
    import learner

    import briscola_env

    made = {
        "the PettingZoo environment": aec_env.random_play(briscola_env.env()),
        "the vector environment": learner.random_play(1024),
        "the arena": arena.in_the_arena,
        "Expert's move, two players": experts_moves(2),
        "Expert's move, four players": experts_moves(4),
    }
    threadpool_limits(1)
    for work in made.values():
        work()  # compiles
    return made


def experts_moves(players: int) -> Work:
    """It answers the same views each time: every third of one hand."""
    import briscola_env
    from briscola_env.agents import load

    env, expert = briscola_env.env(num_players=players), load("expert", seed=0)
    env.reset(seed=0)
    for _ in range(40):
        env.step(env.view(env.agent_selection).legal_actions[0])
    views = [view for view, _ in briscola_env.replay(env.record())][::3]
    return lambda: len([expert.act(view) for view in views])


def names() -> list[str]:
    return list(works())


def measure(name: str) -> float:
    return rate(works()[name])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # one core may be slower than another
    fresh = multiprocessing.get_context("spawn")
    with contextlib.ExitStack() as stack:
        versions = [
            stack.enter_context(ProcessPoolExecutor(1, fresh, import_from, (checkout.resolve(),)))
            for checkout in (Path(__file__).parents[1], Path(sys.argv[1]))
        ]
        for name in versions[0].submit(names).result():
            rounds = [[version.submit(measure, name).result() for version in versions] for _ in range(ROUNDS)]
            print(f"{name}: this version is {ratio(*zip(*rounds, strict=True))}")
