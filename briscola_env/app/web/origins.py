"""`--allow-origin`: the pages that may call POST /api/move, and nothing else."""

import re
from collections.abc import Collection, Iterable

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import shown

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?/?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def parse_origins(typed: Iterable[str]) -> list[str]:
    """Each as a browser writes it in its Origin header."""
    origins = []
    for text in typed:
        found = _ORIGIN.fullmatch(text.strip().lower())
        if not found:
            raise BriscolaError(
                f"{shown(text)} is not an origin: give --allow-origin a page's scheme, host and port, in "
                "ASCII and with no path or wildcard, as in https://game.example or http://localhost:5173"
            )
        scheme, host, port = found.groups("")
        origins.append(f"{scheme}://{host}{'' if port == _DEFAULT_PORTS.get(scheme) else port}")
    return origins


class MoveOrigins:
    """Stands outside the guard, to which it passes those pages' calls as if no page had made them."""

    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        self._app, self._origins = app, origins
        self._with_cors = CORSMiddleware(
            self._without_origin,
            list(origins),
            allow_methods=["POST"],
            allow_private_network=True,
            expose_headers=["Retry-After"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_move = scope["type"] == "http" and scope["path"] == "/api/move"
        is_allowed = is_move and Headers(scope=scope).get("origin") in self._origins
        await (self._with_cors if is_allowed else self._app)(scope, receive, send)

    async def _without_origin(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [header for header in scope["headers"] if header[0] not in (b"origin", b"sec-fetch-site")]
        await self._app({**scope, "headers": headers}, receive, send)
