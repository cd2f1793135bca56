"""The time that Expert takes over a move on one core, beside its network alone.

python benchmarks/expert.py [SPEC]
"""

import sys
import time

import numpy as np
from threadpoolctl import threadpool_limits

import briscola_env
from briscola_env.agents import load

HANDS = 20


def move_times(spec: str, players: int, hands: int) -> np.ndarray:
    """Milliseconds of processor time for each move of so many hands of self-play."""
    agent, env, times = load(spec, seed=0), briscola_env.env(num_players=players), []
    for seed in range(hands):
        env.reset(seed=seed)
        while not env.terminations[env.agent_selection]:
            view, began = env.view(env.agent_selection), time.process_time()
            action = agent.act(view)
            times.append(1000 * (time.process_time() - began))
            env.step(action)
    return np.array(times)


def main() -> None:
    spec = sys.argv[1] if sys.argv[1:] else "expert"
    with threadpool_limits(1):
        for players in (2, 4):
            move_times(spec, players, 1)  # everything is compiled after this
            times, alone = move_times(spec, players, HANDS), move_times("expert:0", players, HANDS).mean()
            print(
                f"{players} players: {times.mean():.1f} ms a move, {times.max():.0f} ms at most; "
                f"{times.mean() / alone:.0f} times the network's {alone:.2f} ms"
            )


if __name__ == "__main__":
    main()
