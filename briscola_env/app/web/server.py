"""The web application, and the server that runs it."""

import mimetypes
import os
import socket
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from importlib.metadata import version
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from briscola_env.app.table.table import Shuffler
from briscola_env.app.web.computer import computers_by_match
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.friends.invitation import Reach, reachable_host
from briscola_env.app.web.friends.room import Pauses
from briscola_env.app.web.friends.rooms import Rooms
from briscola_env.app.web.friends.routes import friends_router
from briscola_env.app.web.guard import Guard
from briscola_env.app.web.move_route import move_router
from briscola_env.app.web.origins import MoveOrigins
from briscola_env.app.web.review_routes import review_router
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.store import Store
from briscola_env.app.web.table_routes import table_router
from briscola_env.formats.errors import BriscolaError

_STATIC = Path(__file__).parent / "static"
# Windows takes these from its registry, where a wrong one leaves the page unstyled or dead.
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(
    store: Store,
    roster: Roster,
    shuffler: Shuffler,
    hosts: Collection[str] = (),
    *,
    origins: Collection[str] = (),
    reach: Reach | None = None,
    pauses: Pauses | None = None,
) -> FastAPI:
    """The application.

    Args:
        hosts: The names and addresses that it answers to, besides loopback's.
        origins: Other sites whose pages may call /api/move.
    """
    # FastAPI's own pages of documentation would load their scripts from another host.
    app = FastAPI(title="Briscola", version=version("briscola-env"), docs_url=None, redoc_url=None)
    app.add_middleware(Guard, hosts=hosts)
    app.add_middleware(MoveOrigins, origins=origins)  # added last, so it comes before the guard
    app.add_exception_handler(BriscolaError, _refuse)
    computer_of = computers_by_match(roster)
    rooms = Rooms(store, shuffler, computer_of, pauses or Pauses())
    app.include_router(friends_router(store, roster, rooms, reach or Reach()))
    app.include_router(table_router(store, roster, shuffler, rooms, computer_of))
    app.include_router(review_router(store, roster))
    app.include_router(move_router(roster))
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    return app


def bind(host: str, port: int) -> socket.socket:
    """A port that is in use is an error at once, but it refuses connections until `listen`."""
    with _socket_errors(host, port), ExitStack() as unless_it_binds:
        listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
        unless_it_binds.enter_context(listener)
        if os.name == "posix":  # a restart need not wait; Windows would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        if listener.family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, True)
        # Connections inherit this. Without it, the body of each response waits 40 ms behind its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        listener.bind((host, port))
        unless_it_binds.pop_all()
    return listener


def listen(listener: socket.socket) -> None:
    with _socket_errors(*listener.getsockname()[:2]):
        listener.listen(1024)


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return _url("localhost" if ip_address(host).is_unspecified else host, port)  # no browser opens 0.0.0.0


def shared_address_of(listener: socket.socket) -> str | None:
    """Where other devices reach the server, if they can."""
    listening_on, port = listener.getsockname()[:2]
    host = reachable_host(listening_on)
    return host and _url(host, port)


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=5)
    return uvicorn.Server(config)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def _socket_errors(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, TypeError) as error:  # a TypeError is a host name that cannot be encoded
        reason = getattr(error, "strerror", error)
        raise BriscolaError(f"cannot listen on {host} port {port}: {reason}") from None


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    status, code = (
        (error.status, error.code) if isinstance(error, RefusalError) else (HTTPStatus.BAD_REQUEST, None)
    )
    headers = {"Retry-After": "1"} if status == HTTPStatus.TOO_MANY_REQUESTS else None
    return JSONResponse({"detail": str(error)} | ({"code": code} if code else {}), status, headers)
