"""Kernels that are written once, and compiled for each game."""

import functools
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from briscola_env.encoding.variants import ENCODINGS, Encoding
from briscola_env.engine.compiled import compile_for, kernels
from briscola_env.game.rules import PLAYERS
from briscola_env.game.variants import GAMES, Rules

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def game_kernel(
    function: Callable[Concatenate[Rules, Encoding, Arguments], Answer],
) -> Callable[Arguments, Answer]:
    """A kernel whose callers leave out its first two arguments, a game's rules and its encoding.

    They are those of the next argument, which has at least one state or view, a row for each.
    """
    kernels.append(function)
    for_game: Any = functools.cache(functools.partial(compile_for, function))
    for_table = functools.cache(lambda players: for_game(GAMES[players], ENCODINGS[players]))

    @functools.wraps(function)
    def run(*arguments: Any) -> Any:
        return for_table(arguments[0].item(PLAYERS))(*arguments)

    return cast(Callable[Arguments, Answer], run)
