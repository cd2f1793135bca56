"""Make Expert's network from expert-v1's: add units that take a sure win, and do not concede.

    python scripts/add_manners.py --players 2 --out checkpoints/expert-v2-2p.safetensors

They are wired, so they are silent in every other position. Trained units would also fire in positions
that only look alike, which costs strength.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from briscola_env.agents.networks.checkpoint import save_checkpoint
from briscola_env.agents.registry import checkpoint_of
from briscola_env.encoding import v1
from briscola_env.game.cards import NUM_ACTIONS, RANK_POINTS

POINTS = np.tile(RANK_POINTS, 4)
CAN_TAKE = 20  # relabelled, trumps and the suit led come first
TOP_TRUMPS = [8, 9]
VETO = 48  # more than a trick can bring
URGE = 48  # logits, for each point by which a card passes 60
THRIFT = 3  # logits against a top trump on an empty trick, so it decides only close calls
# Large weights would spoil a quantised model, so a unit starts small and each middle layer multiplies it.
SCALE, GROWTH = 1 / 16, 4


def units(players):
    """Each is a sum of the inputs, with its bias last; some cards; and what it adds to their logits."""
    layout = v1.layout(players)
    *inputs, one = np.eye(v1.observation_words(players) * v1.WORD_BITS + 1)
    field = {name: np.array(inputs[place]) for name, place in layout.items()}
    ours, theirs = (
        2 * field[name].sum(0) - field[f"{name}_odd"][0] for name in ("our_points", "their_points")
    )
    stake = sum(POINTS @ field[f"table_{offset}"] for offset in range(1, players))
    decided = field["our_points"][-1] + field["their_points"][-1]
    last, partners = field["trick_size"][players - 1], field["best_is_ours"][0]

    def past_60(points, card, unless):
        return points + stake + (POINTS[card] - 60) * one - VETO * (unless + decided + one - last)

    for card in range(CAN_TAKE):
        takes = field["takers"][card]
        yield past_60(ours, card, unless=partners + one - takes), [card], URGE
        yield past_60(theirs, card, unless=partners + takes), [card], -URGE
    for worth in np.unique(POINTS):
        cards = np.flatnonzero(worth == POINTS)
        yield past_60(theirs, cards[0], unless=partners), cards[cards >= CAN_TAKE], -URGE
        if players == 4:
            yield past_60(ours, cards[0], unless=one - partners), cards, URGE

    busy = field["stake"][0] + one - last - field["trick_size"][0]
    late = decided + field["last_draw"][0] + field["stock_empty"][0]
    blanks = field["held_plain_ranks"][POINTS[:10] == 0].sum(0) - VETO * (busy + late)
    yield blanks, TOP_TRUMPS, -THRIFT
    yield blanks - one, TOP_TRUMPS, THRIFT  # so that a second worthless card adds nothing


def with_manners(layers, players):
    (first, first_bias), *hidden, (last, last_bias) = layers
    sums, cards, urges = zip(*units(players), strict=True)
    sums, added = SCALE * np.array(sums, np.float32), len(sums)
    effects = np.zeros((NUM_ACTIONS, added), np.float32)
    for unit in range(added):
        effects[cards[unit], unit] = urges[unit] / SCALE / GROWTH ** len(hidden)

    wider = [(np.vstack([first, sums[:, :-1]]), np.append(first_bias, sums[:, -1]))]
    for weight, bias in hidden:
        weight = np.pad(weight, (0, added))
        np.fill_diagonal(weight[-added:, -added:], GROWTH - 1)
        wider.append((weight, np.pad(bias, (0, added))))
    return [*wider, (np.hstack([last, effects]), last_bias)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--players", type=int, choices=(2, 4), default=2)
    parser.add_argument("--out", type=Path, required=True)
    asked = parser.parse_args()
    first = checkpoint_of("expert-v1:0", asked.players)
    save_checkpoint(replace(first, actor=with_manners(first.actor, asked.players)), asked.out)


if __name__ == "__main__":
    main()
