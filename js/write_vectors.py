"""Writes vectors.json: what Python makes of some views, for testing a port of the player.

python js/write_vectors.py
"""

import functools
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import briscola_env
from briscola_env import BriscolaError, View, action_text
from briscola_env.agents import load
from briscola_env.agents.versions import BUILDERS, Level
from briscola_env.encoding.suits import SORTED
from briscola_env.encoding.variants import ENCODINGS
from briscola_env.engine.asking import as_rows
from briscola_env.game.cards import FIRST_CALL, NUM_CARDS, PASS
from briscola_env.game.variants import variant_for
from briscola_env.game.view import row_of

Case = dict[str, Any]


def vectors(hands: int = 1, seed: int = 0) -> dict[str, Any]:
    """From so many hands at each classic table, without the exchange and with it, and thrice as many of five.

    Version 2 only adds to version 1, so a port that reads that one reads this one too.
    """
    rng = random.Random(seed)
    tables = [(players, exchange) for players in (2, 4) for exchange in (False, True) for _ in range(hands)]
    classic = _cases([case for table in tables for case in _hand(*table, rng)], rng)
    chiamata = _cases([case for _ in range(3 * hands) for case in _positions(rng, variant="chiamata")], rng)
    return {"format": "briscola-vectors", "version": 2, **classic, "chiamata": chiamata}


def _cases(answered: list[Case], rng: random.Random) -> dict[str, list[Case]]:
    for case in answered:
        view = View.from_dict(case["view"])
        case["levels"] = {stem: _answer(network, view) for stem, network in _networks(view.num_players)}
    altered = [_altered(case["view"], rng) for case in answered]
    refused = [{"view": view, "error": error} for view in altered if (error := refusal(view))]
    return {"answered": answered, "refused": refused}


@functools.cache
def _networks(players: int) -> list[tuple[str, Any]]:
    """Every version of every level, by how its file's name begins."""
    builders = (builder for (variant, *_), builder in BUILDERS.items() if variant == variant_for(players))
    return [(level.stem, load(str(level.path(players)))) for level in builders if isinstance(level, Level)]


def refusal(view: dict[str, Any]) -> str | None:
    """Why an agent would not answer this view."""
    try:
        as_rows([View.from_dict(view)])
    except BriscolaError as error:
        return str(error)
    return None


def _hand(players: int, exchange: bool, rng: random.Random) -> list[Case]:
    """Every position of a random hand. If exchanges are allowed, it is a hand with both."""
    while True:
        cases = list(_positions(rng, num_players=players, trump_exchange=exchange))
        if not exchange or {"x2", "x7"} <= set(cases[-1]["view"]["moves"]):
            return cases


def _positions(rng: random.Random, **table: Any) -> Iterator[Case]:
    env = briscola_env.env(**table, relabel_suits=True)
    env.reset(seed=rng.getrandbits(32))
    while (view := env.view(env.agent_selection)).legal_actions:
        seen = env.last()[0]
        suits = list(ENCODINGS[view.num_players].order_for(row_of(view), view.seat, SORTED))
        yield {"view": view.to_dict(), "suits": suits, "ones": np.flatnonzero(seen["observation"]).tolist()}
        legal = np.flatnonzero(seen["action_mask"]).tolist()
        # Among all bids alike, every auction would end near 120.
        env.step(rng.choice([PASS, PASS, *legal[:6]] if PASS in legal else legal))


def _answer(network: Any, view: View) -> dict[str, Any]:
    (logits,) = network.logits(as_rows([view]))
    by_move = {action_text(action): round(float(logits[action]), 4) for action in view.legal_actions}
    return {"move": action_text(network.act(view)), "logits": by_move}


def _altered(view: dict[str, Any], rng: random.Random) -> dict[str, Any]:
    """The view with one slip, of the kinds that a game's own engine makes."""
    moves, hand, is_classic = view["moves"], view["hand"], "turned_up" in view
    card, at = action_text(rng.randrange(NUM_CARDS)), rng.randint(0, len(moves))
    others = ["x2", "x7"] if is_classic else ["x2", "pass", "bid K", action_text(FIRST_CALL)]
    slips = [
        {"hand": [card, *hand[1:]]},
        {"hand": hand[1:]},
        {"moves": [*moves[:at], card, *moves[at + 1 :]]},
        {"moves": [*moves[:at], rng.choice(others), *moves[at:]]},
        {"moves": [*moves[:at], *moves[at + 1 :]]},
        {"moves": [*moves, hand[0]], "hand": hand[1:]},
        {"turned_up": card} if is_classic else {"moves": [rng.choice(others), *moves]},
        {"dealer": rng.randrange(5 if is_classic else 6)},
        {"seat": rng.randrange(5)},
        {"trump_exchange": not view["trump_exchange"]} if is_classic else {"hand": [*hand[1:], card]},
    ]
    return view | rng.choice(slips)


if __name__ == "__main__":
    text = json.dumps(vectors(), separators=(",", ":"))
    Path(__file__).with_name("vectors.json").write_text(text.replace('{"view"', '\n{"view"') + "\n")
