"""The name that a one-tap form sends, which is whatever its browser remembers."""

from collections.abc import Mapping

from app.players.callers import Caller
from app.web.language.words import _


def remembered_name(form: Mapping[str, str], caller: Caller) -> str:
    """A page that was open as its device was signed out still holds the last person's."""
    is_outdated = caller.signed_out_at is not None and not caller.is_known
    return _("Player") if is_outdated or not form.get("name") else form["name"]
