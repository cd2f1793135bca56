"""Refusals that have an HTTP status of their own. Any other `BriscolaError` is a 400."""

from http import HTTPStatus

from briscola_env.formats.errors import BriscolaError


class RefusalError(BriscolaError):
    """`code` names the cause for the page, which has its own words for it in each language."""

    def __init__(self, status: HTTPStatus, reason: str, code: str | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.code = code
