"""Whether an agent's figures come true.

    python benchmarks/figures.py --players 5 --positions 4000

Expert's network plays hands, and the agent analyses some of their choices. Its move and another are then
played out on the real deal. Over many, a value and a mistake's cost should match what follows them.
"""

import argparse
from collections import defaultdict

import numpy as np

from briscola_env import Game, GameBatch, parse_action
from briscola_env.agents import load
from briscola_env.app.coach.coach import SMALLEST_MISTAKE
from briscola_env.game.cards import FIRST_CALL, PASS
from briscola_env.game.options import Options

FIRST_BIDS = ("pass", "bid A", "bid K", "bid 2")
NEAR_BIDS = 8
BAND = 0.2


def finish(games, player):
    """Play them all to the end, yielding each game before each of its moves."""
    while live := [game for game in games if not game.over]:
        for game, action in zip(live, player.act_many([game.view(game.turn) for game in live]), strict=True):
            yield game
            game.play(action)


def choices(player, players, hands, seed):
    """Every turn with a choice. To take one from each hand would favour short auctions and early unmaskings,
    which is knowledge of what is to come."""
    table = Options.for_size(players).keywords()
    games = [Game(**table, seed=seed * hands + number) for number in range(hands)]
    return [game.copy() for game in finish(games, load(player, seed)) if len(game.legal_actions) > 1]


def kind_of(action):
    return (
        "a card"
        if action < PASS
        else "pass"
        if action == PASS
        else "a bid"
        if action < FIRST_CALL
        else "a call"
    )


def moves(agent, players, positions, seed=0):
    """By name, pairs of what was stated and what followed; and how many moves lacked the top value."""
    rng, tried, below_the_top = np.random.default_rng(seed), [], 0
    games = choices("expert:0", players, positions, seed)
    odds = np.array([4.0 if game.legal_actions[0] >= PASS else 1.0 for game in games])  # an auction is short
    for game in map(games.__getitem__, rng.choice(len(games), positions, replace=False, p=odds / odds.sum())):
        found, legal = agent.analyse(game.view(game.turn)), game.legal_actions
        below_the_top += found.values[found.action] < max(found.values.values())
        others = (
            [PASS, int(rng.choice(legal[1 : 1 + NEAR_BIDS]))] if PASS in legal else [int(rng.choice(legal))]
        )
        for action in others:
            ours, theirs = game.copy(), game.copy()
            ours.play(action)
            theirs.play(found.action)
            tried.append((found, action, game.turn, ours, theirs))
    for _ in finish([game for *_, ours, theirs in tried for game in (ours, theirs)], load("expert:0")):
        pass
    pairs = defaultdict(list)
    for found, action, seat, *ends in tried:
        got, best = (
            (end.returns[seat] + 1) / 2 if found.unit == "chance" else end.returns[seat] for end in ends
        )
        pairs[f"{kind_of(action)}, its value"].append((found.values[action], got))
        cost = found.values[found.action] - found.values[action]
        if cost >= max(SMALLEST_MISTAKE[found.unit], found.margins[action]):
            pairs[f"{kind_of(action)}, a mistake's cost"].append((cost, best - got))
    return {name: np.array(pairs[name]) for name in sorted(pairs)}, below_the_top


def partners(agent, table, hands, seed=0):
    """By band, pairs of the likeliest partner's chance, and whether it was the partner."""
    rng, pairs = np.random.default_rng(seed), defaultdict(list)
    # A seat off turn has its beliefs without a search, so many more can be asked.
    views = ((game, game.view((game.turn + 1) % 5)) for game in choices(table, 5, hands, seed))
    unsure = [(game, view) for game, view in views if view.trump is not None and view.partner is None]
    for game, view in map(unsure.__getitem__, rng.choice(len(unsure), hands, replace=False)):
        chances = agent.analyse(view).partner_chances
        suspect, low = int(np.argmax(chances)), min(max(chances) // BAND * BAND, 1 - BAND)
        name = f"the partner among {table}, from {low:.0%}"
        pairs[name].append((chances[suspect], game.view(suspect).partner == suspect))
    return {name: np.array(pairs[name]) for name in sorted(pairs)}


def first_bids(agent, hands, worlds=400, seed=0):
    """The root mean square error of each one's value. Nothing is known yet, so even worlds give the truth.

    Half of the hands hold five of a suit, since such hands err most.
    """
    squares, network, dealt = defaultdict(list), load("expert:0"), 0
    while (found := len(squares[FIRST_BIDS[0]])) < hands:
        view, dealt = Game(variant="chiamata", seed=seed << 32 | dealt, dealer=4).view(0), dealt + 1
        if found % 2 and max(np.bincount([card // 10 for card in view.hand])) < 5:
            continue
        values = agent.analyse(view).values
        for bid in FIRST_BIDS:
            games = GameBatch.from_views([view], worlds=worlds, seed=dealt, relabel_suits=False)
            returns = games.step(np.full(worlds, parse_action(bid)))[:, 0].copy()
            while not games.over.all():
                returns += games.step(games.actions_of(network))[:, 0]
            squares[bid].append((values[parse_action(bid)] - returns.mean()) ** 2 - returns.var() / worlds)
    return {bid: max(0, np.mean(errors)) ** 0.5 for bid, errors in squares.items()}


def half_width(pairs):
    """Of the 95% interval of the mean difference."""
    return 1.96 * np.diff(pairs).std() / len(pairs) ** 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--agent", default="expert")
    parser.add_argument("--players", type=int, choices=(2, 4, 5), default=5)
    parser.add_argument("--positions", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    agent = load(asked.agent, asked.seed)
    found, below_the_top = moves(agent, asked.players, asked.positions, asked.seed)
    print(f"{below_the_top} of {asked.positions} moves lack the top value")
    if asked.players == 5:
        for table in ("expert:0", "heuristic"):
            found |= partners(agent, table, asked.positions * 2, asked.seed)
        errors = first_bids(agent, asked.positions // 20, seed=asked.seed)
        print("a first bid's error:", ", ".join(f"{bid} {error:.2f}" for bid, error in errors.items()))
    for name, pairs in found.items():
        stated, followed = pairs.mean(axis=0)
        print(f"{name}: {stated:+.3f}, played out {followed:+.3f} ±{half_width(pairs):.3f} ({len(pairs)})")


if __name__ == "__main__":
    main()
