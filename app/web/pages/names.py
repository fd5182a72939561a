"""The name that a one-tap form sends, which is whatever its browser remembers."""

from collections.abc import Mapping

from app.players.callers import Caller
from app.rooms.names import LONGEST_NAME, means_the_reader
from app.web.language.words import _


def remembered_name(form: Mapping[str, str], caller: Caller) -> str:
    """A page that was open as its device was signed out still holds the last person's.

    Such a form has no field in which to change a name that an earlier release allowed.
    """
    is_outdated = caller.signed_out_at is not None and not caller.is_known
    name = form.get("name", "")
    return _("Player") if is_outdated or not name or means_the_reader(name[:LONGEST_NAME]) else name
