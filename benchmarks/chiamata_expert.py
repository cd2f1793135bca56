"""Chiamata's Expert among players of each temperament, how soon it finds the partner, and what a move costs.

python benchmarks/chiamata_expert.py temperaments --agent expert:0 --hands 10000
python benchmarks/chiamata_expert.py partner --hands 1000
python benchmarks/chiamata_expert.py time --hands 10
"""

import argparse
import time

import numpy as np

from briscola_env import Game
from briscola_env.agents import evaluate, load
from briscola_env.agents.bots.chiamata import TEMPERAMENTS, HeuristicAgent


def positions(agent, hands, seed):
    """The game before each move of the agent's hands against itself."""
    for number in range(hands):
        game = Game(variant="chiamata", seed=seed + number)
        while not game.over:
            yield game
            game.play(agent.act(game.view(game.turn)))


def temperaments(args):
    for temperament, name in enumerate(TEMPERAMENTS):
        result = evaluate(
            args.agent, HeuristicAgent(temperament), variant="chiamata", hands=args.hands, seed=args.seed
        )
        print(f"among {name}: {result.score:+.2f} ±{np.ptp(result.interval) / 2:.2f}")


def partner(args):
    """One seat's guess as each trick begins, while the called card has not fallen."""
    expert, rng = load(args.agent, 0), np.random.default_rng(args.seed)
    for table in ("expert:0", "heuristic"):
        guesses = [[] for _ in range(8)]
        for game in positions(load(table), args.hands, args.seed):
            view = game.view(game.turn)
            if view.called_card is not None and not view.trick and view.called_card not in view.moves:
                holder = next(seat for seat in range(5) if game.view(seat).partner == seat)
                chances = expert.analyse(game.view((holder + int(rng.integers(1, 5))) % 5)).partner_chances
                guesses[8 - len(view.hand)].append(np.argmax(chances) == holder)
        print(f"at a table of {table}, the guess is right after")
        for tricks, right in enumerate(guesses):
            if len(right) > 1:
                margin = 196 * np.std(right, ddof=1) / len(right) ** 0.5
                print(f"  {tricks} tricks: {np.mean(right):.0%} ±{margin:.0f} of {len(right)} hands")


def cost(args):
    agent = load(args.agent, 0)
    views = [game.view(game.turn) for game in positions(load("expert:0"), args.hands, args.seed)]
    for name, ask in {"a move": agent.act, "an analysis": agent.analyse}.items():
        ask(views[-10])  # compile
        costs = []
        for view in views:
            began = time.process_time()
            ask(view)
            costs.append(1000 * (time.process_time() - began))
        print(f"{name}: {np.mean(costs):.1f} ms on average, {max(costs):.0f} at most")


if __name__ == "__main__":
    measures = {"temperaments": temperaments, "partner": partner, "time": cost}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--agent", default="expert")
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=7000)
    args = parser.parse_args()
    measures[args.measure](args)
