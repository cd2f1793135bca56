"""What every request passes first: its host, its origin and the size of its body."""

import ipaddress
from collections.abc import Collection
from http import HTTPStatus
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from briscola_env.app.web.errors import RefusalError
from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.inputs import parse_json, shown

MAX_BODY_BYTES = 16_384

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EVERY_ADDRESS = ("0.0.0.0", "::")
_SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Refuses other sites' requests, and host names that another site could point at this server."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = {*_LOOPBACK, *map(host_name, hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        is_api = scope["path"].startswith("/api/")

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"Cache-Control": "no-store" if is_api else "no-cache"}
                MutableHeaders(scope=message).update(_SAFETY_HEADERS | caching)
            await send(message)

        fault = self._fault(Headers(scope=scope), is_api)
        answer = JSONResponse({"detail": fault}, HTTPStatus.FORBIDDEN) if fault else self._app
        return await answer(scope, receive, send_safely)

    def _fault(self, headers: Headers, is_api: bool) -> str | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return f"the Host {shown(host)} is not this server's; its owner can add it with --allow-host"
        origin = headers.get("origin")
        foreign_origin = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
        # A browser sends no Origin with a plain GET. A link from elsewhere may still open the page.
        foreign_site = is_api and headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return "requests from another origin are refused" if foreign_origin or foreign_site else None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name in self._hosts:
                return True
            ipaddress.ip_address(name)
        except ValueError:
            return False
        # Unlike a name, an address cannot be rebound to this server by someone else's DNS.
        return not self._hosts.isdisjoint(_EVERY_ADDRESS)


def host_name(host: str) -> str:
    """A host as people give it: perhaps with a port, or as a whole address."""
    host = host.strip().lower()
    is_bare_ipv6 = host.count(":") > 1 and "[" not in host and "/" not in host
    try:
        return host if is_bare_ipv6 else urlsplit(host if "//" in host else f"//{host}").hostname or host
    except ValueError:
        raise BriscolaError(f"{shown(host)} is not a host's name or address") from None


async def _read_body(request: Request) -> Any:
    too_large = RefusalError(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
        f"the request is larger than the limit of {MAX_BODY_BYTES:,} bytes",
    )
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise too_large
        text = body.decode("utf-8-sig")
    except ClientDisconnect:
        raise BriscolaError("the request was cut short") from None
    except UnicodeDecodeError:
        raise BriscolaError("the request is not valid JSON: it must be in UTF-8") from None
    return parse_json(text, "the request")


JsonBody = Annotated[Any, Depends(_read_body)]
"""A request's body as JSON, whatever its Content-Type."""
