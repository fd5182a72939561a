"""What a page that follows the server can be told, as Server-Sent Events."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from sse_starlette import ServerSentEvent
from starlette.requests import HTTPConnection

EVENT_STREAM = "text/event-stream"


@dataclass(frozen=True)
class Parts:
    """Whole elements of the page, by their ids. Those that it already has are left out for it."""

    type: ClassVar[str] = "parts"
    parts: Mapping[str, str]


@dataclass(frozen=True)
class GoTo:
    type: ClassVar[str] = "go"
    address: str


@dataclass(frozen=True)
class Reload:
    type: ClassVar[str] = "reload"


@dataclass(frozen=True)
class Over:
    """Nothing more will come. If that is because of a refusal, `error` is its code."""

    type: ClassVar[str] = "over"
    error: str | None = None


@dataclass(frozen=True)
class SiteNotice:
    """A stream that does not begin with one has none."""

    type: ClassVar[str] = "notice"
    text: str


@dataclass(frozen=True)
class Alive:
    """There is no news. A page that hears nothing at all takes its link for dead."""

    type: ClassVar[str] = "alive"


Message: TypeAlias = Parts | GoTo | Reload | Over | SiteNotice | Alive


def as_event(message: Message) -> ServerSentEvent:
    return ServerSentEvent(json.dumps({"type": message.type, **vars(message)}, ensure_ascii=False))


def is_following(connection: HTTPConnection) -> bool:
    """Whether the request asks for a stream, as a browser's `EventSource` does."""
    return EVENT_STREAM in connection.headers.get("accept", "")
