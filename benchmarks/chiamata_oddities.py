"""How often a card player would frown, in 1,000 hands of Chiamata with one agent in all five seats.

    python benchmarks/chiamata_oddities.py easy standard expert --hands 2000

Cards count while the hand is undecided, and if their player knows the sides.
`--show N` prints N of the hands.
"""

import argparse
from collections import Counter

from briscola_env import Game, action_text
from briscola_env.agents import load, never_right
from briscola_env.game import chiamata, read, rules
from briscola_env.game.cards import FIRST_CALL, NUM_CARDS
from briscola_env.game.view import row_of

KINDS = (
    "concedes",
    "spurns the win",
    "gives a carico",
    "wastes a top trump on an ally",
    "puts a high trump under their ace",
    "calls its own card on a short suit",
    "the auction passes 61",
)
EARLY = 5  # tricks
KING, THREE, ACE = 7, 8, 9  # ranks


def oddities(view, action):
    """The kinds that this move is of."""
    if action >= FIRST_CALL:
        suit = [card % 10 for card in view.hand if card // 10 == action - FIRST_CALL]
        return [False] * 5 + [chiamata.rank_of(view.bid) in suit and len(suit) < 5, view.target > 61]
    row = row_of(view)
    is_ours, *needs = chiamata.standing(row)
    if action >= NUM_CARDS or not view.trick or min(needs) <= 0:
        return [False] * len(KINDS)
    conceding, spurning = never_right.wrong_cards(chiamata, row)
    best, is_last, trump_ace = read.best_card(row), len(view.trick) == 4, 10 * view.trump + ACE
    plain = [card for card in view.hand if card // 10 != view.trump]
    has_blank = any(rules.points(card) == 0 for card in plain)
    is_lost = not is_ours and not rules.beats(action, best, view.trump)
    wins_by_it = spurning and not spurning >> action & 1
    is_early = read.tricks(row) < EARLY
    return [
        bool(conceding >> action & 1),
        bool(spurning >> action & 1),
        is_last and is_lost and action % 10 >= THREE and has_blank,
        is_last and is_ours and action in (trump_ace, trump_ace - 1) and is_early and not wins_by_it,
        is_lost and best == trump_ace and action // 10 == view.trump and action % 10 >= KING and has_blank,
        False,
        False,
    ]


def watch(spec, hands, seed=0):
    """The finished games, and each kind's count in 1,000 hands."""
    agent, counts = load(spec, seed), Counter()
    games = [Game(variant="chiamata", seed=seed + number) for number in range(hands)]
    while live := [game for game in games if not game.over]:
        views = [game.view(game.turn) for game in live]
        for game, view, action in zip(live, views, agent.act_many(views), strict=True):
            counts.update(kind for kind, found in zip(KINDS, oddities(view, action), strict=True) if found)
            game.play(action)
    return games, {kind: 1000 * counts[kind] / hands for kind in KINDS}


def show(game):
    """C marks the caller, and P the partner."""
    end = game.view(0)
    (deal,), marks = game.record()["hands"], {end.partner: "P", end.caller: "C"}
    game, lines = Game(variant="chiamata", deck=deal["deck"], dealer=deal["dealer"]), [[]]
    for seat in sorted(marks.keys() - {None}):
        print(f"{seat}{marks[seat]} holds", *map(action_text, game.view(seat).hand))
    for action in end.moves:
        if action < NUM_CARDS and not game.view(0).trick:
            lines.append([])
        lines[-1].append(f"{game.turn}{marks.get(game.turn, '')}:{action_text(action)}")
        game.play(action)
    print(
        *("  " + " ".join(line) for line in lines), f"  points {end.points}, returns {game.returns}", sep="\n"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agents", nargs="+")
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=0)
    asked = parser.parse_args()
    for spec in asked.agents:
        games, rates = watch(spec, asked.hands, asked.seed)
        for game in games[: asked.show]:
            show(game)
        print(f"{spec}:", "; ".join(f"{kind} {rate:.1f}" for kind, rate in rates.items()), flush=True)


if __name__ == "__main__":
    main()
