"""Train Easy or Standard: a network that forgets the played cards, and judges a move by this trick alone.

    python scripts/train_person.py standard --players 2 --out checkpoints/standard-v2-2p.safetensors

It learns from self-play what each card is worth to someone with its preferences, and to avoid odd moves.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from teaching import command_line, demoted, fit, forget, impropriety, proper, watch

from briscola_env.agents.manners import KINDS
from briscola_env.agents.networks.checkpoint import save_checkpoint
from briscola_env.agents.networks.network import Network
from briscola_env.agents.registry import checkpoint_of
from briscola_env.game import read, rules
from briscola_env.game.cards import EXCHANGE_SEVEN, NUM_CARDS, RANK_POINTS
from briscola_env.train.model import MlpActor


class Preferences(NamedTuple):
    """In card points."""

    trump: float
    """What it thinks a small trump is worth keeping. A higher one is worth a little more."""
    trick: float
    """Its pleasure in taking a trick, even an empty one."""
    greed: float = 0
    """The share of a trump's own points that it counts as won by playing it. They were its own anyway."""
    foresight: float = 0
    """What a step in Expert's logits is worth to it. It cannot copy what rests on counting cards."""


PREFERENCES = {
    ("easy", 2): Preferences(trump=0, trick=4, greed=1),
    ("easy", 4): Preferences(trump=0, trick=4, greed=1),
    ("standard", 2): Preferences(trump=4, trick=-1, foresight=0.4),
    ("standard", 4): Preferences(trump=4, trick=-1),
}
FORGOTTEN = "unseen|swapped|own_last_card|last_(?!draw)|earlier_tricks|face_up_holder"  # not the score
WIDTH, DEPTH, ROUNDS = 96, 2, 250
RANK_PRICE = 0.15  # of each step in rank, so that it plays the lowest card that will do
TRUMP_RANK_PRICE = 0.45
RELUCTANCE = 10  # to spend the ace or three of trumps on an empty trick
EXCHANGE_WORTH = 8  # above its best card
FROWN = 6  # how far an improper move is put below the best
WIDEST_GAP = 15  # in Expert's logits
MANNERS = 30  # the weight of avoiding odd moves, beside squared errors in points


def worth(games, cards, player, preferences):
    """Of playing these cards, once `player` has finished the trick for the other seats."""
    states, rows = games.states, np.arange(len(games))
    seats, trump, tricks = games.turn, read.trump(states.T).copy(), games.tricks()
    before = games.leads()[rows, seats]
    is_trump, left = cards // 10 == trump, 1 - tricks / (NUM_CARDS // games.options.num_players)
    price = np.where(
        is_trump, preferences.trump * left**0.5 + TRUMP_RANK_PRICE * (cards % 10), RANK_PRICE * (cards % 10)
    )
    is_empty = (read.stake(states.T) == 0) & (tricks < NUM_CARDS // games.options.num_players - 3)
    price += RELUCTANCE * (is_trump & (cards % 10 >= 8) & is_empty)
    anyway, playing = np.zeros(len(games)), rows
    while True:
        signs = rules.sign(seats[playing], games.turn[playing])
        anyway[playing] += signs * (cards // 10 == trump[playing]) * np.take(RANK_POINTS, cards % 10)
        games.play(playing, cards)
        if not len(playing := np.flatnonzero(games.tricks() == tricks)):
            break
        cards = player.act_rows(games.view_rows(playing))
    gained = games.leads()[rows, seats] - before - (1 - preferences.greed) * anyway
    taken = rules.sign(seats, games.turn) > 0
    return gained + preferences.trick * taken - price


def loss_of(outputs, worths, legal, allowed):
    errors = (outputs - worths) * legal
    errors = (errors - errors.sum(1, keepdim=True) / legal.sum(1, keepdim=True)) * legal  # only gaps matter
    return errors.square().sum(1).mean() + MANNERS * impropriety(outputs, legal, allowed)


def train(players, preferences, rounds):
    rng, actor = np.random.default_rng(0), MlpActor(players, WIDTH, DEPTH)
    forget(actor, FORGOTTEN)
    expert = Network(checkpoint_of("expert-v1:0", players).actor)

    def lesson():
        player = actor.agent("pupil")
        positions = watch(player, players, rng, kept=0.2)
        allowed, worths = proper(positions, len(KINDS)), np.full(positions.legal.shape, -99, np.float32)
        rows, cards = np.nonzero(positions.legal[:, :NUM_CARDS])
        worths[rows, cards] = worth(
            positions.games.take(rows), positions.real[rows, cards], player, preferences
        )
        if preferences.foresight:
            logits = np.where(positions.legal, expert(positions.words), -np.inf)[:, :NUM_CARDS]
            worths[:, :NUM_CARDS] += preferences.foresight * (logits - logits.max(1, keepdims=True)).clip(
                -WIDEST_GAP
            )
        worths = demoted(worths, allowed, FROWN)
        worths[:, NUM_CARDS:] = worths.max(axis=1, keepdims=True) + EXCHANGE_WORTH
        worths[:, EXCHANGE_SEVEN] += EXCHANGE_WORTH  # first, since the 2 can then take the 7 back
        return positions.words, worths, positions.legal, allowed

    seen = fit(actor, lesson, loss_of, rounds, learning_rate=0.02)
    # With a critic, JavaScript can analyse with this level too.
    lender = checkpoint_of("standard-v1", players)
    return replace(
        lender,
        actor=actor.export(),
        config={"preferences": preferences._asdict(), "rounds": rounds},
        decisions=seen,
    )


def main():
    parser = command_line(__doc__, ROUNDS)
    parser.add_argument("level", choices=("easy", "standard"))
    asked = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    save_checkpoint(train(asked.players, PREFERENCES[asked.level, asked.players], asked.rounds), asked.out)


if __name__ == "__main__":
    main()
