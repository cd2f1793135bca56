"""Whether puzzles mean something: how simple rules score, what the best move gains, and how agents rank.

python benchmarks/puzzles.py --players 2 [AGENT...]    # by default, the built-in agents
"""

import argparse
import itertools
import time
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from briscola_env import GameBatch, View
from briscola_env.agents import Agent, Puzzle, evaluate, load, puzzles, solve
from briscola_env.agents.arena.intervals import NORMAL_QUANTILE, skewed_interval
from briscola_env.agents.arena.variants import SCORINGS
from briscola_env.agents.bots.choice import price_of
from briscola_env.agents.puzzle.obvious import price, takes
from briscola_env.game.cards import FIRST_CALL, NUM_CARDS
from briscola_env.game.options import Options

AGENTS = ("random", "easy", "greedy", "standard", "heuristic", "expert:0")
YARDSTICK = "expert:0"


# Each plays the card with the least key.
RULES: dict[str, Callable[[int, View], object]] = {
    "the first card": lambda card, _: card,
    "the last card": lambda card, _: -card,
    "the cheapest card": price,
    "the lowest card, keeping trumps": lambda card, view: price_of(card, view.trump),
    "the dearest card": lambda card, _: -(card % 10),
    "a trump if there is one": lambda card, view: (card // 10 != view.trump, card % 10),
    "the cheapest that takes the trick": lambda card, view: (not takes(card, view), price(card, view)),
}


class Rule(Agent):
    """In the auction it passes, or calls its longest suit."""

    def __init__(self, key: Callable[[int, View], object]) -> None:
        self.key = key

    def act(self, view: View) -> int:
        first = view.legal_actions[0]
        if first >= FIRST_CALL:
            return FIRST_CALL + Counter(card // 10 for card in view.hand).most_common(1)[0][0]
        return first if first >= NUM_CARDS else min(view.hand, key=lambda card: self.key(card, view))


def played_out(made: Sequence[Puzzle], place: int, worlds: int, player: str) -> NDArray[np.float64]:
    """For each puzzle, the mean return after its move of this place, over evenly drawn worlds."""
    games = GameBatch.from_views([puzzle.view for puzzle in made], worlds=worlds, seed=0, relabel_suits=False)
    moves = [sorted(puzzle.values, key=puzzle.cost)[place] for puzzle in made]
    agent, returns = load(player, 0), games.step(np.repeat(moves, worlds))
    while not games.over.all():
        returns = returns + games.step(games.actions_of(agent))
    seats = np.repeat([puzzle.view.seat for puzzle in made], worlds)
    return returns[np.arange(len(seats)), seats].reshape(len(made), worlds).mean(axis=1, dtype=np.float64)


def needed(gaps: NDArray[np.float64]) -> float:
    """So many of these put the mean's 95% interval clear of nothing, half of the time."""
    return float((NORMAL_QUANTILE * gaps.std(ddof=1) / gaps.mean()) ** 2) if gaps.mean() else np.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agents", nargs="*", default=AGENTS, help="such as the checkpoints of one run")
    parser.add_argument("--players", type=int, default=2, choices=(2, 4, 5))
    parser.add_argument(
        "--count", type=int, help="of fresh puzzles, which are timed; by default, the pinned set"
    )
    parser.add_argument("--hands", type=int, default=10_000, help="of each agent in the arena")
    parser.add_argument("--worlds", type=int, default=32, help="in which each move is played out")
    arguments = parser.parse_args()
    options = Options.for_size(arguments.players)
    table = {"num_players": options.num_players, "variant": options.variant}

    puzzles(2, seed=1, **table)  # which loads the kernels
    start = time.process_time()
    made = puzzles(arguments.count, **table)
    if arguments.count:
        print(f"{len(made) / (time.process_time() - start):.1f} puzzles a second of processor time")
    print("By place in the trick:", dict(sorted(Counter(len(puzzle.view.trick) for puzzle in made).items())))

    print(f"\nChance solves {np.mean([1 / len(puzzle.values) for puzzle in made]):.0%}")
    for name, key in RULES.items():
        result = solve(Rule(key), made)
        stages = ", ".join(f"{stage} {part.solved:.0%}" for stage, part in result.by_stage.items())
        print(f"{name} solves {result.solved:.0%}: {stages}")

    scoring = SCORINGS[options.variant]
    lead = np.mean([sorted(map(puzzle.cost, puzzle.values))[1] for puzzle in made])
    print(f"\nThe best move less the second, by the judge: {lead:.3f}")
    for player in ("heuristic", YARDSTICK):
        best, second = (played_out(made, place, arguments.worlds, player) for place in (0, 1))
        gains = (best - second) * scoring.a_point
        low, high = skewed_interval(gains, -np.inf, np.inf)
        print(f"Played out by {player}: {gains.mean():.3f} (95% interval {low:.3f} to {high:.3f})")

    print(f"\nIn the arena's order, by {arguments.hands:,} hands against {YARDSTICK}:")
    duels = {agent: evaluate(agent, YARDSTICK, hands=arguments.hands, **table) for agent in arguments.agents}
    order = sorted(duels, key=lambda agent: duels[agent].score)
    solved = {agent: solve(agent, made) for agent in order}
    for agent in order:
        print(f"{scoring.in_a_table(duels[agent].score, duels[agent].interval)}  {solved[agent]}")
    # At least: its cards but the last, in each of its seats. Bids would add to them.
    seats = 2 if options.num_players == 4 else 1
    a_deal = (NUM_CARDS // options.num_players - 1) * seats * arguments.hands / len(duels[order[0]].scores)
    for weaker, stronger in itertools.pairwise(order):
        gaps = solved[weaker].costs - solved[stronger].costs
        decisions = needed(duels[stronger].scores - duels[weaker].scores) * a_deal
        counts = f"{needed(gaps):,.0f} puzzles, or {decisions:,.0f} decisions in the arena"
        print(f"{weaker} from {stronger}: {counts}" + ", but in the other order" * bool(gaps.mean() < 0))


if __name__ == "__main__":
    main()
