"""Names for devices that their owners know, such as "Safari on iPhone"."""

import re
from typing import NamedTuple

_KNOWN_BY_THEIR_MAKE = ("iPhone", "iPad", "Mac")
# Browserscope tells apart what people do not: "Mobile Safari", "Chrome Mobile iOS", "HeadlessChrome".
_FINER_POINTS = re.compile(r"Mobile|iOS|WebView|UI/WK|Headless")


class DeviceName(NamedTuple):
    browser: str  # empty if it is not known
    system: str


def name_of_agent(agent: str) -> DeviceName:
    """Too slow for the event loop."""
    import ua_parser  # only the list of devices needs its thousand patterns

    parsed = ua_parser.parse(agent)
    browser = " ".join(_FINER_POINTS.sub("", parsed.user_agent.family).split()) if parsed.user_agent else ""
    if parsed.device and parsed.device.family in _KNOWN_BY_THEIR_MAKE:
        return DeviceName(browser, parsed.device.family)
    return DeviceName(browser, parsed.os.family if parsed.os else "")
