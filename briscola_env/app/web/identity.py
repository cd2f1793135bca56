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


async def _identify(request: Request, response: Response) -> str:
    token = request.cookies.get(COOKIE, "")
    if not re.fullmatch(r"[0-9a-f]{64}", token):
        token = secrets.token_hex(32)
    secure = is_https(request)
    response.set_cookie(
        COOKIE, token, _COOKIE_SECONDS, path="/api/table", secure=secure, httponly=True, samesite="strict"
    )
    return hashlib.sha256(token.encode()).hexdigest()


Owner = Annotated[str, Depends(_identify)]
"""The hash of the browser's token, which it is given now if it has none."""
