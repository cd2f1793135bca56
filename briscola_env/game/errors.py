"""The errors that bad input raises."""


class BriscolaError(ValueError):
    """Input that cannot be used. The message names the cause, and nothing was changed."""


class WrongTypeError(BriscolaError, TypeError):
    """A value of the wrong type."""


class IllegalActionError(BriscolaError):
    """An action that the rules do not allow now."""
