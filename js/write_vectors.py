"""Writes vectors.json: what Python makes of some views, for testing a port of the player.

python js/write_vectors.py
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import briscola_env
from briscola_env import BriscolaError, View, action_text
from briscola_env.agents import load
from briscola_env.agents.registry import LEVELS
from briscola_env.encoding.suits import suit_order
from briscola_env.engine.asking import as_rows
from briscola_env.game.view import row_of

Case = dict[str, Any]


def vectors(hands: int = 1, seed: int = 0) -> dict[str, Any]:
    """From so many hands at each table size, without the exchange and with it."""
    rng = random.Random(seed)
    answered = [
        case
        for players in (2, 4)
        for exchange in (False, True)
        for _ in range(hands)
        for case in _hand(players, exchange, rng)
    ]
    networks = {level: load(f"{level}-v1:temperature=0") for level in LEVELS}
    for case in answered:
        view = View.from_dict(case["view"])
        case["levels"] = {level: _answer(network, view) for level, network in networks.items()}
    altered = [_altered(case["view"], rng) for case in answered]
    refused = [{"view": view, "error": error} for view in altered if (error := refusal(view))]
    return {"format": "briscola-vectors", "version": 1, "answered": answered, "refused": refused}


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
        cases = list(_positions(players, exchange, rng))
        if not exchange or {"x2", "x7"} <= set(cases[-1]["view"]["moves"]):
            return cases


def _positions(players: int, exchange: bool, rng: random.Random) -> Iterator[Case]:
    env = briscola_env.env(num_players=players, trump_exchange=exchange, relabel_suits=True)
    env.reset(seed=rng.getrandbits(32))
    while (view := env.view(env.agent_selection)).legal_actions:
        seen = env.last()[0]
        suits = list(suit_order(row_of(view), view.seat))
        yield {"view": view.to_dict(), "suits": suits, "ones": np.flatnonzero(seen["observation"]).tolist()}
        env.step(rng.choice(np.flatnonzero(seen["action_mask"]).tolist()))


def _answer(network: Any, view: View) -> dict[str, Any]:
    (logits,) = network.logits(as_rows([view]))
    by_move = {action_text(action): round(float(logits[action]), 4) for action in view.legal_actions}
    return {"move": action_text(network.act(view)), "logits": by_move}


def _altered(view: dict[str, Any], rng: random.Random) -> dict[str, Any]:
    """The view with one slip, of the kinds that a game's own engine makes."""
    moves, hand = view["moves"], view["hand"]
    card, at = action_text(rng.randrange(40)), rng.randint(0, len(moves))
    slips = [
        {"hand": [card, *hand[1:]]},
        {"hand": hand[1:]},
        {"moves": [*moves[:at], card, *moves[at + 1 :]]},
        {"moves": [*moves[:at], rng.choice(["x2", "x7"]), *moves[at:]]},
        {"moves": [*moves[:at], *moves[at + 1 :]]},
        {"moves": [*moves, hand[0]], "hand": hand[1:]},
        {"turned_up": card},
        {"dealer": rng.randrange(5)},
        {"seat": rng.randrange(5)},
        {"trump_exchange": not view["trump_exchange"]},
    ]
    return view | rng.choice(slips)


if __name__ == "__main__":
    text = json.dumps(vectors(), separators=(",", ":"))
    Path(__file__).with_name("vectors.json").write_text(text.replace('{"view"', '\n{"view"') + "\n")
