"""Every setting, each also a `CARDTABLE_*` environment variable."""

from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from app.features import load_features
from app.site_settings import SiteSettings
from engine.refusals import Malformed, quoted

# Each feature's settings stand together in its folder.
GROUPS = [feature.settings for feature in load_features() if feature.settings]

if TYPE_CHECKING:
    Settings = SiteSettings
else:

    class Settings(*GROUPS, SiteSettings):
        """All of them, flat."""


def read_settings(**flags: object) -> Settings:
    """The environment's settings, overridden by the flags that were given."""
    given: dict[str, Any] = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        name = str(fault["loc"][0])
        source = f"--{name.replace('_', '-')}" if name in given else f"CARDTABLE_{name.upper()}"
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise Malformed("bad_setting", f"{source} cannot be {quoted(fault['input'])}: {reason}.") from None
