"""Refusals that have an HTTP status of their own. Any other `BriscolaError` is a 400."""

from http import HTTPStatus

from briscola_env.formats.errors import BriscolaError


class RefusalError(BriscolaError):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status
