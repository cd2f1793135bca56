"""Calling the kernels once, so that they are compiled before anybody waits for them."""

from collections.abc import Iterator

from briscola_env.game.cards import NUM_CARDS
from briscola_env.game.match import Match
from briscola_env.game.options import Options
from briscola_env.game.view import View


def sample_views() -> Iterator[View]:
    """A few that between them take a search through all its kernels."""
    for players in (2, 4):
        match = Match(Options(players), range(NUM_CARDS), 0)
        while not match.hand_over:
            view = match.view(match.turn)
            if len(view.moves) in (0, 5, 32, 36):
                yield view
            match.play(view.hand[0])
