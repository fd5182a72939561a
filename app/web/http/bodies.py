"""The limits on what clients send. FastAPI and Starlette parse a body once it has passed them."""

import asyncio
import json
import logging
import string
from collections.abc import Callable, Coroutine, Mapping
from typing import Annotated, Any, TypeVar
from urllib.parse import quote_from_bytes

from fastapi import Depends
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message

from app.errors import TooLarge
from app.numbers import as_whole_number
from app.site_settings import SiteSettings
from app.web.http.limits import address_of
from app.web.site import site_of
from engine.entries import Json
from engine.refusals import Malformed, quoted

ModelT = TypeVar("ModelT", bound=BaseModel)

BYTES_PARSED_AT_ONCE = 8192
_NESTING = (dict, list)

# It would log a sender's broken form as the server's own error. The sender is told instead.
logging.getLogger("python_multipart").setLevel(logging.CRITICAL)


async def read_body(request: Request, most_bytes: int | None = None) -> bytes:
    """The body, refused as soon as it is known to be too large, with or without a stated length."""
    settings = site_of(request).settings
    most = most_bytes or settings.max_request_bytes
    too_large = TooLarge("request_too_large", "That is too large: the limit is %(most)s bytes.", most=most)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(settings.request_timeout):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Malformed("request_cut_short", "The request's body did not arrive in time.") from None
    return bytes(body)


def with_body(request: Request, body: bytes, content_type: str) -> Request:
    """The request with a body that has been read already. It is parsed in slices, with other work between."""
    scope, starts = dict(request.scope), iter(range(0, len(body) + 1, BYTES_PARSED_AT_ONCE))
    MutableHeaders(scope=scope)["content-type"] = content_type

    async def receive() -> Message:
        if start := next(starts):
            await site_of(request).limits.pacer.wait(address_of(request))
        end = start + BYTES_PARSED_AT_ONCE
        return {"type": "http.request", "body": body[start:end], "more_body": end <= len(body)}

    return Request(scope, receive)


class JsonRoute(APIRoute):
    """A body is JSON whatever its Content-Type says, because `curl -d` and many scripts name none."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_within_limits(request: Request) -> Response:
            body = await read_body(request)
            read_json(body, site_of(request).settings)
            return await handle(with_body(request, body, "application/json"))

        return handle_within_limits if self.body_field else handle


async def _read_form(request: Request) -> dict[str, str]:
    # `curl -d` sends accents unescaped, and Starlette would read those as Latin-1.
    body = quote_from_bytes(await read_body(request), safe=string.printable).encode()
    form = await with_body(request, body, "application/x-www-form-urlencoded").form(max_fields=len(body))
    return {name: str(value) for name, value in form.items()}


# A posted form. Of a field that is given twice, the last counts.
FormFields = Annotated[dict[str, str], Depends(_read_form)]


def read_json(text: str | bytes, settings: SiteSettings) -> Json:
    try:
        value = json.loads(text)
    except RecursionError:
        raise _too_deep(settings) from None
    except json.JSONDecodeError as error:
        raise Malformed("bad_json", "That is not JSON: %(why)s.", why=str(error)) from None
    except ValueError:
        raise Malformed("bad_json", "That JSON holds bytes that are not text, or an absurd number.") from None
    if not isinstance(value, dict):
        raise Malformed("bad_json", "The JSON must be an object, not %(sent)s.", sent=quoted(value))
    if _is_deeper_than(value, settings.max_json_depth):
        raise _too_deep(settings)
    return value


def _too_deep(settings: SiteSettings) -> Malformed:
    return Malformed("too_deep", "JSON may be nested at most %(most)s deep.", most=settings.max_json_depth)


def _is_deeper_than(value: dict[str, Any] | list[Any], depth: int) -> bool:
    items = value.values() if isinstance(value, dict) else value
    for item in items if depth else ():
        if isinstance(item, _NESTING) and _is_deeper_than(item, depth - 1):
            return True
    return depth == 0


def as_model(values: Json, model: type[ModelT]) -> ModelT:
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        raise first_fault(invalid.errors()[0]) from None


def first_fault(error: Mapping[str, Any]) -> Malformed:
    """Pydantic's complaint as a sentence."""
    name = quoted(next((part for part in reversed(error["loc"]) if isinstance(part, str)), "the input"))
    if error["type"] == "missing":
        return Malformed("malformed", "%(field)s is missing.", field=name)
    complaint = f"{name} {error['msg'].removeprefix('Input ')}."
    return Malformed("malformed", complaint)


def whole_number(fields: Mapping[str, object], name: str) -> int:
    number = as_whole_number(fields.get(name))
    if number is None or number < 0:
        raise Malformed(
            "malformed",
            "%(field)s must be a whole number, not %(typed)s.",
            field=quoted(name),
            typed=quoted(fields.get(name)),
        )
    return number
