"""Seeded random hands, chosen by the naive rules so that they owe nothing to the engine."""

import random

from naive_rules import NaiveHand

from briscola_env.game.match import Match
from briscola_env.game.options import Options

TABLES = [Options(players, exchange) for players in (2, 4) for exchange in (False, True)]


def options_id(options):
    exchange = "-exchange" if options.trump_exchange else ""
    return f"{options.num_players}p{exchange}" + (f"-best-of-{options.best_of}" if options.best_of else "")


def random_deck(rng):
    return rng.sample(range(40), 40)


def random_hand(options, deck, dealer, rng):
    """The oracle's hand, played to its end. Exchanges are favoured, or two in one hand would be rare."""
    hand = NaiveHand(deck, dealer, options.num_players, options.trump_exchange)
    while not hand.over:
        exchanges = list(hand.exchanges())
        hand.step(rng.choice(exchanges if exchanges and rng.random() < 0.7 else hand.legal_actions()))
    return hand


def positions(options, seed):
    """The engine's game and the oracle's at every point of one random hand, its end included."""
    rng = random.Random(seed)
    deck, dealer = random_deck(rng), rng.randrange(options.num_players)
    match = Match(options, deck, dealer)
    oracle = NaiveHand(deck, dealer, options.num_players, options.trump_exchange)
    yield match, oracle
    for action in random_hand(options, deck, dealer, rng).moves:
        match.play(action)
        oracle.step(action)
        yield match, oracle


def movers_views(options, hands):
    """The view of the seat on turn, before every move of so many random hands."""
    return [
        match.view(match.turn)
        for seed in range(hands)
        for match, _ in positions(options, seed)
        if not match.over
    ]
