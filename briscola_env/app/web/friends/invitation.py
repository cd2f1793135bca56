"""The link that a friend can open."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address

import psutil
import segno
from fastapi import Request

from briscola_env.app.web.answers import Json
from briscola_env.app.web.identity import is_https, page_folder


@dataclass(frozen=True)
class Reach:
    """How other devices come to a server whose host has opened it on loopback."""

    address: str | None = None
    """None if they cannot."""
    port: int = 8000


def invitation(request: Request, match_id: str, reach: Reach) -> Json:
    """By the name that the host's own browser used, unless that name means "this machine" to everyone."""
    address = f"{'https' if is_https(request) else 'http'}://{request.url.netloc}{page_folder(request)}"
    is_local = _is_local(request.url.hostname or "")
    if is_local and reach.address:
        address, is_local = reach.address, False
    link = f"{address}/#/table/{match_id}"
    qr_code = None if is_local else segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)
    answer = {"link": link, "qr_code": qr_code, "this_machine_only": is_local}
    # Behind a proxy anyone may seem local, so the command leaves out the options that name the host's files.
    return answer | {"command": f"briscola serve --host 0.0.0.0 --port {reach.port}"} if is_local else answer


def reachable_host(listening_on: str) -> str | None:
    """The address by which other devices reach a server that listens on this one, if they can."""
    listening = ip_address(listening_on)
    if not listening.is_unspecified:
        return None if listening.is_loopback else listening_on
    family = socket.AF_INET if listening.version == 4 else socket.AF_INET6
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    entries = (
        entry for name, entries in psutil.net_if_addrs().items() if name in running for entry in entries
    )
    own = (ip_address(entry.address) for entry in entries if entry.family == family)
    usable = [str(address) for address in own if not (address.is_loopback or address.is_link_local)]
    # A home network is the likeliest meant, and a container's bridge, in 172.16.0.0/12, the least.
    return min(
        usable, key=lambda host: (not host.startswith("192.168."), host.startswith("172.")), default=None
    )


def _is_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified
