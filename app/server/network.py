"""Where on its network this machine can be reached."""

from functools import cache
from ipaddress import ip_address

import ifaddr


def is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@cache
def network_address(listening_on: str) -> str | None:
    """This machine's address on its network, if the server can be reached there."""
    if listening_on not in ("0.0.0.0", "::"):
        return None if is_this_machine(listening_on) else listening_on
    own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [ip for ip in own if not ip_address(ip).is_loopback and not ip_address(ip).is_link_local]
    # Home routers hand out 192.168 addresses, and containers' bridges 172 ones.
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")), default=None)
