"""Which browser a request comes from."""

import hashlib
import re
import secrets
from typing import Annotated

from fastapi import Depends, Request, Response

COOKIE = "briscola_token"

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; every request renews it


def is_https(request: Request) -> bool:
    # Any proxy is believed: by lying here, a client could only keep its own cookie from itself.
    forwarded = request.headers.get("x-forwarded-proto", "").partition(",")[0]
    return "https" in (request.url.scheme, forwarded.strip().lower())


def page_folder(request: Request) -> str:
    """Such as "/games", where a proxy serves the page under that path and strips it. Else "".

    The browser says so itself, so the proxy needs no setting, and a lie harms only the liar.
    """
    found = re.match(r"https?://([^/]+)((?:/[\w.~%-]+)*)/", request.headers.get("referer", ""), re.ASCII)
    return found[2] if found and found[1] == request.url.netloc else ""


async def _identify(request: Request, response: Response) -> str:
    token = request.cookies.get(COOKIE, "")
    if not re.fullmatch(r"[0-9a-f]{64}", token):
        token = secrets.token_hex(32)
    path, secure = f"{page_folder(request)}/api/table", is_https(request)
    response.set_cookie(
        COOKIE, token, _COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="strict"
    )
    return hashlib.sha256(token.encode()).hexdigest()


Owner = Annotated[str, Depends(_identify)]
"""The hash of the browser's token, which it is given now if it has none."""
