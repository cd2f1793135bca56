"""The errors that bad input raises."""

import contextlib
from collections.abc import Iterator


def printable(text: object) -> str:
    """A user's text as one line that a terminal shows, and does not obey: an escape becomes `\\x1b`."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in str(text))


class BriscolaError(ValueError):
    """Input that cannot be used. The message names the cause, and nothing was changed."""

    def __str__(self) -> str:
        return printable(super().__str__())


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
