"""A room's link, with an address that someone else's phone can reach."""

from functools import cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import segno
from starlette.requests import HTTPConnection

from app.settings import Settings


class Link(NamedTuple):
    url: str
    only_here: bool  # it opens on the server's own machine, and nowhere else


def site_address(connection: HTTPConnection, settings: Settings) -> str:
    """The site as this caller reaches it."""
    scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
    return settings.public_url or f"{scheme}://{connection.headers.get('host', 'localhost')}"


def room_link(connection: HTTPConnection, settings: Settings, room_id: str) -> Link:
    site = site_address(connection, settings)
    host = _host_in(site)
    if not _is_this_machine(host):
        return Link(f"{site}/r/{room_id}", only_here=False)
    reachable = None if settings.public_url else network_address(settings.host)
    return Link(f"{site.replace(host, reachable or host, 1)}/r/{room_id}", only_here=reachable is None)


def _host_in(address: str) -> str:
    try:
        host = urlsplit(address).hostname or ""
    except ValueError:
        return ""
    return f"[{host}]" if ":" in host else host


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@cache
def network_address(listening_on: str) -> str | None:
    """This machine's address on its network, if the server can be reached there."""
    if listening_on not in ("0.0.0.0", "::"):
        return None if _is_this_machine(listening_on) else listening_on
    own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [ip for ip in own if not ip_address(ip).is_loopback and not ip_address(ip).is_link_local]
    # Home routers hand out 192.168 addresses, and containers' bridges 172 ones.
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default=None)


def qr_code(url: str) -> str:
    """As inline SVG."""
    return segno.make_qr(url).svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr", lineclass=None)
