"""The web application, and the server that runs it."""

import mimetypes
import socket
from collections.abc import Collection
from http import HTTPStatus
from importlib.metadata import version
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from briscola_env.app.table.table import Shuffler
from briscola_env.app.web.errors import RefusalError
from briscola_env.app.web.guard import Guard
from briscola_env.app.web.move_route import move_router
from briscola_env.app.web.roster import Roster
from briscola_env.app.web.store import Store
from briscola_env.app.web.table_routes import table_router
from briscola_env.formats.errors import BriscolaError

_STATIC = Path(__file__).parent / "static"


def create_app(store: Store, roster: Roster, shuffler: Shuffler, hosts: Collection[str] = ()) -> FastAPI:
    """`hosts` are the names and addresses that it answers to, besides loopback's."""
    # FastAPI's own pages of documentation would load their scripts from another host.
    app = FastAPI(title="Briscola", version=version("briscola-env"), docs_url=None, redoc_url=None)
    app.add_middleware(Guard, hosts=hosts)
    app.add_exception_handler(BriscolaError, _refuse)
    app.include_router(move_router(roster))
    app.include_router(table_router(store, roster, shuffler))
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which no module can be
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    return app


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:  # a TypeError is a host name that cannot be encoded
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise BriscolaError(f"cannot listen on {host} port {port}: {reason}") from None
    # Connections inherit this. Without it, the body of each response waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:  # every address, which no browser will open
        host = "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=5))


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    status = error.status if isinstance(error, RefusalError) else HTTPStatus.BAD_REQUEST
    headers = {"Retry-After": "1"} if status == HTTPStatus.TOO_MANY_REQUESTS else None
    return JSONResponse({"detail": str(error)}, status, headers)
