"""Calling the kernels once, so that they are compiled before anybody waits for them.

A kernel is compiled for the types that it is given, so these use the package as its users do.
"""

from collections.abc import Iterator

import gymnasium
import numpy as np

from briscola_env.agents import evaluate, load
from briscola_env.agents.built_in import as_built_in
from briscola_env.agents.specs import BUILT_IN
from briscola_env.app.advice import load_coach
from briscola_env.engine.batch import GameBatch
from briscola_env.envs.policy import policy_agent
from briscola_env.envs.variants import KINDS
from briscola_env.game.cards import FIRST_BID, NUM_CARDS
from briscola_env.game.game import Game
from briscola_env.game.variants import CHIAMATA, VARIANTS
from briscola_env.game.view import View


def sample_views() -> Iterator[View]:
    """A few that between them take a search through all its kernels."""
    for players in (2, 4):
        game = Game(players, deck=range(NUM_CARDS), dealer=0)
        while (seat := game.turn) is not None:
            view = game.view(seat)
            if len(view.moves) in (0, 5, 32, 36):
                yield view
            game.play(view.hand[0])


def chiamata_views() -> Iterator[View]:
    """As `sample_views`: a bid, the call, the first lead, and a card of the last trick but one."""
    game = Game(variant=CHIAMATA, deck=range(NUM_CARDS), dealer=0)
    game.play(FIRST_BID)
    while (seat := game.turn) is not None:
        view = game.view(seat)
        if len(view.moves) in (1, 5, 6, 38):
            yield view
        game.play(view.legal_actions[0])


def agents() -> None:
    views, coach = list(sample_views()), load_coach()
    for view in views:
        coach.analyse(view)
    coach.outlook(views[:1], 2)
    of_five, expert = list(chiamata_views()), as_built_in(load("expert"), "expert")
    expert.analyse_many(of_five)
    for name in BUILT_IN:
        load(name).act_many(views[:2] + of_five)
    for variant in VARIANTS:
        evaluate("greedy", "random", hands=10, variant=variant)


def batches() -> None:
    for variant in VARIANTS:
        games = GameBatch(2, variant=variant)
        for dtype in ("float32", "uint8"):
            games.observe(dtype)
        games.history()
        games.state()
        games.action_masks()
        actions = games.actions_of(load("random"))
        games.real_actions(actions)
        games.step(actions)
        GameBatch.from_views([view for view in games.views() if view]).action_masks()


def environments() -> None:
    for env_id in KINDS:
        first_legal = policy_agent(lambda _, mask: int(np.argmax(mask)), env_id)
        envs = gymnasium.make_vec(env_id, 2, opponent=first_legal)
        envs.reset()
        envs.step(envs.call("action_of", first_legal))  # type: ignore[attr-defined]
