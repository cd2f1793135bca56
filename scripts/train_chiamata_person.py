"""Train Chiamata's Easy or Standard: a network that forgets the play, and misjudges who is with whom.

    python scripts/train_chiamata_person.py easy --out checkpoints/easy-v2-5p.safetensors

It copies Expert's first network, which is told that the pupil's hunch is true, and is given its leanings.
So its cards make sense, for someone who believes what it does and remembers as little.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from teaching import IMPOSSIBLE, copying_loss, fit, forget

from briscola_env.agents import load
from briscola_env.agents.networks.checkpoint import Checkpoint, save_checkpoint
from briscola_env.agents.networks.network import Network
from briscola_env.agents.networks.tempered import TemperedAgent
from briscola_env.agents.registry import checkpoint_of
from briscola_env.encoding.variants import observation_layout
from briscola_env.engine.encode import as_floats, encode_movers, masks_of
from briscola_env.game import chiamata, read
from briscola_env.game.cards import FIRST_BID, FIRST_CALL, NUM_CARDS, RANK_POINTS
from briscola_env.game.chiamata import SEATS
from briscola_env.train import chiamata as training
from briscola_env.train import slots
from briscola_env.train.model import MlpActor


class Person(NamedTuple):
    """Its leanings are in logits. In the auction, one is a tenth of a game point."""

    forgets: str
    """A pattern for the names of the observation's fields that it does not read."""
    grasp: float
    """It does not count on its allies, so it likes to take a trick itself, if not with a top trump."""
    thrift: float
    """And it dislikes to part with ten points; a top trump that beats an opponent, a quarter as much."""
    doubt: float
    """Nor does it count on a partner, so it expects less of a bid for each step below the king."""
    haste: float
    """It has lost count of the trumps, so it likes to lead a lesser one and draw the others'."""


THE_PLAY = "unseen|played_|dealings_|to_caller"
WHO_SITS_WHERE = "(points|bids|passed|is_caller|is_ally|table)_[1-4]|best_seat|dealer"
PEOPLE = {
    "easy": Person(f"{THE_PLAY}|{WHO_SITS_WHERE}", grasp=100, thrift=100, doubt=3.2, haste=60),
    "standard": Person(THE_PLAY, grasp=15, thrift=15, doubt=0.75, haste=0),
}
HANDS_A_ROUND = 1024
LAYOUT, POINTS = observation_layout(SEATS), np.tile(RANK_POINTS, 4)
IS_TRUMP = np.arange(NUM_CARDS) < 10  # with relabelled suits
IS_TOP_TRUMP = IS_TRUMP & (POINTS >= 10)
RANKS_BID = [chiamata.rank_of(bid) for bid in range(FIRST_BID, FIRST_CALL)]
POINTLESS = 15  # in logits
WIDTH, DEPTH, ROUNDS = 96, 2, 110
KEPT = 0.4  # of the cards played
CALL_COPIES = 6  # a hand has one call, which matters more than any card
OTHERS_SHARE = 0.3  # of the seats


def with_hunch(views):
    """The views as their movers take them to be, and whether a supposed ally is taking the trick.

    One that does not know the partner suspects whoever else bid the lowest rank, for having good cards; or if
    nobody did, the caller's next neighbour.
    """
    believed, rows, seats = views.copy(), np.arange(len(views)), np.arange(SEATS)
    callers, movers, called = views[:, chiamata.CALLER, None], read.turns(views), views[:, chiamata.CALLED]
    bids = views[:, chiamata.BIDS : chiamata.BIDS + SEATS]
    suspicion = np.where(bids > 0, 1 / np.maximum(bids & -bids, 1), 0) - 1e-5 * ((seats - callers) % SEATS)
    suspicion[(seats == callers) | (seats == movers[:, None])] = -1
    holds_it = views[rows, chiamata.HANDS + movers] >> called.clip(0) & 1 == 1
    is_unsure = (called != chiamata.NO_CARD) & (views[:, chiamata.UNMASKED] == chiamata.NOBODY) & ~holds_it
    believed[is_unsure, chiamata.UNMASKED] = suspicion.argmax(axis=1)[is_unsure]
    partners, best = np.where(holds_it, movers, believed[:, chiamata.UNMASKED]), chiamata.best_seat(views.T)
    is_callers = [(seat == callers[:, 0]) | (seat == partners) for seat in (movers, best)]
    return believed, np.equal(*is_callers)[:, None]


def lesson_for(person, teacher, views):
    """The observations, the logits to copy, and the legal actions."""
    rows = np.arange(len(views))
    words, legal, _ = encode_movers(views, rows, False)
    believed, is_allys = with_hunch(views)
    logits = teacher(encode_movers(believed, rows, False)[0])
    seen = as_floats(words)
    takes, follows = seen[:, LAYOUT["takers"]], read.trick_size(views.T)[:, None] > 0
    parted_with = (1 - takes + takes * IS_TOP_TRUMP * np.where(is_allys, 1, 0.25)) * POINTS / 10
    logits[:, :NUM_CARDS] += person.grasp * takes * ~IS_TOP_TRUMP - person.thrift * follows * parted_with
    logits[:, :NUM_CARDS] += person.haste * ~follows * (IS_TRUMP & ~IS_TOP_TRUMP)
    logits[:, FIRST_BID:FIRST_CALL] -= person.doubt * (np.arange(FIRST_CALL - FIRST_BID) - 2).clip(0, 8)
    # Expert makes any low bid, sure to be outbid. Among these players one may stand, so it must be for a card
    # that the bidder lacks in its best suit, which comes first.
    logits[:, FIRST_BID:FIRST_CALL] -= POINTLESS * seen[:, LAYOUT["hand"]][:, RANKS_BID]
    is_legal = masks_of(legal, chiamata.NUM_ACTIONS) == 1
    return words, np.where(is_legal, logits, IMPOSSIBLE), is_legal


def watch(pupil, rng):
    """Views from a round of hands, in which it sits among copies of itself and other players."""
    games, seen = training.deal(SEATS, HANDS_A_ROUND, 0, rng), []
    players = (
        TemperedAgent(pupil, 1, int(rng.integers(2**32))),
        load("expert-v1:0"),
        training.rule_based_player(rng)[0],
    )
    seated = rng.choice(3, (len(games), SEATS), p=[1 - OTHERS_SHARE, *[OTHERS_SHARE / 2] * 2])
    while len(rows := slots.in_play(games)):
        views, movers = games.view_rows(rows), seated[rows, games.turn[rows]]
        is_card = views[:, chiamata.CALLED] != chiamata.NO_CARD
        is_call = ~is_card & (np.bitwise_count(views[:, chiamata.PASSED]) == SEATS - 1)
        copies = np.select([is_card, is_call], [rng.random(len(rows)) < KEPT, CALL_COPIES], 1)
        seen.append(views.repeat(copies, axis=0))
        for place, player in enumerate(players):
            if (own := movers == place).any():
                games.play(rows[own], player.act_rows(views[own]))
    return rng.permutation(np.concatenate(seen))


def train(person, rounds):
    rng, actor = np.random.default_rng(0), MlpActor(SEATS, WIDTH, DEPTH)
    forget(actor, person.forgets)
    teacher = Network(checkpoint_of("expert-v1:0", SEATS).actor)

    def lesson():
        return lesson_for(person, teacher, watch(actor.agent("pupil"), rng))

    seen = fit(actor, lesson, copying_loss, rounds, learning_rate=0.02)
    config = {"person": person._asdict(), "teacher": "expert-v1", "rounds": rounds}
    critic = checkpoint_of("standard-v1", SEATS).critic  # for a run that starts from this level
    return Checkpoint(SEATS, actor.export(), critic, config, seen, masked=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("level", choices=PEOPLE)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--out", type=Path, required=True)
    asked = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    save_checkpoint(train(PEOPLE[asked.level], asked.rounds), asked.out)


if __name__ == "__main__":
    main()
