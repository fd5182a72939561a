"""Views and events as plain JSON values."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from engine.entries import Json
from engine.events import Logged

compact_json = json.JSONEncoder(separators=(",", ":")).encode
_SCALARS = (int, str, type(None))


def plain(value: Any) -> Any:
    if isinstance(value, _SCALARS):
        return value
    if not isinstance(value, tuple) and is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    # Most items are numbers or cards, and a call for each would be most of the work.
    items = [item if isinstance(item, _SCALARS) else plain(item) for item in value]
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items


class PlainViews:
    """One view after another. A field that has not changed is not made again, so change none of them."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        self._plain: Json = {}

    def of(self, view: Any) -> Json:
        names = view._fields if hasattr(view, "_fields") else [each.name for each in fields(view)]
        before, self._values = self._values, {name: getattr(view, name) for name in names}
        self._plain = {
            name: self._plain[name] if name in before and before[name] is value else plain(value)
            for name, value in self._values.items()
        }
        return self._plain


def plain_event(logged: Logged) -> Json:
    return {"seq": logged.seq, "event": logged.event.kind, **plain(logged.event)}
