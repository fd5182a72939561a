"""A link to share, with an address that someone else's phone can reach."""

import io
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import segno
from starlette.requests import HTTPConnection

from app.server.network import is_this_machine, network_address
from app.site_settings import SiteSettings

_LONGEST_HOST = 260  # that can be real. The work of a QR code grows with it
_QR_STYLE: dict[str, Any] = {
    "omitsize": True,
    "border": 4,  # in modules, as the standard asks
    "light": "#fff",
    "svgclass": "qr",
    "lineclass": None,
}


class Link(NamedTuple):
    url: str
    only_here: bool  # it opens on the server's own machine, and nowhere else


def site_address(connection: HTTPConnection, settings: SiteSettings) -> str:
    """The site as this caller reaches it."""
    scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
    return settings.public_url or f"{scheme}://{connection.headers.get('host', 'localhost')[:_LONGEST_HOST]}"


def room_link(connection: HTTPConnection, settings: SiteSettings, room_id: str) -> Link:
    return shared_link(connection, settings, f"/r/{room_id}")


def shared_link(connection: HTTPConnection, settings: SiteSettings, path: str) -> Link:
    site = site_address(connection, settings)
    host = _host_in(site)
    if not is_this_machine(host):
        return Link(f"{site}{path}", only_here=False)
    reachable = None if settings.public_url else network_address(settings.host)
    return Link(f"{site.replace(host, reachable or host, 1)}{path}", only_here=reachable is None)


def _host_in(address: str) -> str:
    try:
        host = urlsplit(address).hostname or ""
    except ValueError:
        return ""
    return f"[{host}]" if ":" in host else host


def qr_code(url: str) -> str:
    """As inline SVG."""
    return segno.make_qr(url).svg_inline(**_QR_STYLE)


def qr_file(url: str) -> bytes:
    file = io.BytesIO()
    segno.make_qr(url).save(file, kind="svg", xmldecl=False, nl=False, **_QR_STYLE)
    return file.getvalue()
