"""A subscription's address comes from a visitor, so only those of known push services are taken."""

import re
from fnmatch import fnmatchcase

from engine.refusals import Malformed

# So narrow that no two parsers can disagree on its host: no user, no backslash and no escape before the path.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)(/[!-~]{0,2000})?", re.ASCII | re.IGNORECASE)


def is_allowed(origin: str, allowed: str) -> bool:
    return any(fnmatchcase(origin, each.strip().rstrip("/").lower()) for each in allowed.split(","))


def origin_of(endpoint: str, allowed: str) -> str:
    parts = _ENDPOINT.fullmatch(endpoint)
    if not (parts and is_allowed(parts[1].lower(), allowed)):
        raise Malformed("bad_endpoint", "This site does not send to that browser’s push service.")
    return parts[1].lower()
