"""The time that Expert takes over a move on one core, beside expert-v1's and its network's alone.

python benchmarks/expert.py [SPEC]
"""

import sys
import time

import numpy as np
from threadpoolctl import threadpool_limits

from briscola_env import Game
from briscola_env.agents import load

HANDS = 40


def move_times(specs: list[str], players: int, hands: int) -> np.ndarray:
    """By agent, milliseconds of processor time for each move. They take turns, a hand of self-play each."""
    agents, times = [load(spec, seed=0) for spec in specs], [[] for _ in specs]
    for seed in range(hands):
        for agent, own in zip(agents, times, strict=True):
            game = Game(players, seed=seed)
            while not game.over:
                view, began = game.view(game.turn), time.process_time()
                action = agent.act(view)
                own.append(1000 * (time.process_time() - began))
                game.play(action)
    return np.array(times)


def main() -> None:
    specs = [sys.argv[1] if sys.argv[1:] else "expert", "expert-v1", "expert:0"]
    with threadpool_limits(1):
        for players in (2, 4):
            move_times(specs, players, 1)  # everything is compiled after this
            times, first, alone = move_times(specs, players, HANDS)
            print(
                f"{players} players: {times.mean():.1f} ms a move, {times.max():.0f} ms at most; "
                f"{times.mean() / first.mean():.2f} times expert-v1's {first.mean():.1f} ms; "
                f"the network alone, {alone.mean():.2f} ms"
            )


if __name__ == "__main__":
    main()
