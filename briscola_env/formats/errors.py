"""The errors that bad input raises."""

import contextlib
from collections.abc import Iterator


class BriscolaError(ValueError):
    """Input that cannot be used. The message names the cause, and nothing was changed."""


class WrongTypeError(BriscolaError, TypeError):
    """A value of the wrong type."""


class IllegalActionError(BriscolaError):
    """An action that the rules do not allow now."""


@contextlib.contextmanager
def located(place: str) -> Iterator[None]:
    """Begin the message of any error from the block with the place in the input that caused it."""
    try:
        yield
    except BriscolaError as error:
        raise type(error)(f"{place}: {error}") from None
