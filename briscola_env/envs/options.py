"""The options of the environments, and of their `reset`."""

from collections.abc import Mapping
from typing import Any, NoReturn

from briscola_env.formats.errors import BriscolaError, WrongTypeError
from briscola_env.formats.inputs import as_int, misspelt, shown


def as_seat(value: object, name: str, players: int) -> int | None:
    return None if value is None else as_int(value, name, 0, players - 1)


def reset_options(options: object, known: tuple[str, ...]) -> Mapping[str, Any]:
    """Options meant for a wrapper pass through `reset` too, so only near misses of `known` are refused."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise WrongTypeError(f"options must be a dict, not {shown(options)}")
    for key in options:
        if key not in known and (meant := misspelt(str(key).lower(), known)):
            raise BriscolaError(f"unknown reset option {shown(key)}; did you mean {meant!r}?")
    return options


def not_reset() -> NoReturn:
    raise BriscolaError("no game is in play: call reset() first")
