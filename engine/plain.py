"""Views and events as plain JSON values."""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from engine.entries import Json
from engine.events import Logged

compact_json = json.JSONEncoder(separators=(",", ":")).encode


def plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, map(plain, value), strict=True))
    return [plain(item) for item in value]


def plain_event(logged: Logged) -> Json:
    return {"seq": logged.seq, "event": logged.event.kind, **plain(logged.event)}
