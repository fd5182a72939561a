"""Reading what clients send, within the limits."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, Request

from app.rooms.errors import TooLarge
from app.settings import Settings
from app.web.site import site_of
from engine.entries import Json
from engine.refusals import Malformed, quoted

ModelT = TypeVar("ModelT", bound=BaseModel)

_LONGEST_NUMBER = 9


async def read_body(request: Request, most_bytes: int | None = None) -> bytes:
    """The body, refused as soon as it is known to be too large, with or without a stated length."""
    settings = site_of(request).settings
    most = most_bytes or settings.max_request_bytes
    too_large = TooLarge("request_too_large", f"That is too large: the limit is {most:,} bytes.")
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


async def read_form(request: Request) -> dict[str, str]:
    """A posted form. Of a field that is given twice, the last counts."""
    return dict(parse_qsl((await read_body(request)).decode(errors="replace"), keep_blank_values=True))


async def read_json_body(request: Request, model: type[ModelT]) -> ModelT:
    return as_model(read_json(await read_body(request), site_of(request).settings), model)


def read_json(text: str | bytes, settings: Settings) -> Json:
    too_deep = Malformed("too_deep", f"JSON may be nested at most {settings.max_json_depth} deep.")
    try:
        value = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise Malformed("bad_json", f"That is not JSON: {error}.") from None
    except ValueError:
        raise Malformed("bad_json", "That JSON holds bytes that are not text, or an absurd number.") from None
    if not isinstance(value, dict):
        raise Malformed("bad_json", f"The JSON must be an object, not {quoted(value)}.")
    if _is_deeper_than(value, settings.max_json_depth):
        raise too_deep
    return value


def _is_deeper_than(value: dict[str, Any] | list[Any], depth: int) -> bool:
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(
        _is_deeper_than(item, depth - 1) for item in items if isinstance(item, dict | list)
    )


def as_model(values: Json, model: type[ModelT]) -> ModelT:
    try:
        return model.model_validate(values, strict=True)
    except ValidationError as invalid:
        raise first_fault(invalid.errors()[0]) from None


def first_fault(error: Mapping[str, Any]) -> Malformed:
    """Pydantic's complaint as a sentence."""
    name = quoted(next((part for part in reversed(error["loc"]) if isinstance(part, str)), "the input"))
    if error["type"] == "missing":
        return Malformed("malformed", f"{name} is missing.")
    return Malformed("malformed", f"{name} {error['msg'].removeprefix('Input ')}.")


def whole_number(fields: Mapping[str, object], name: str) -> int:
    """A form's field, which is a number if a script sent it and text if a browser did."""
    value = fields.get(name)
    if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) <= _LONGEST_NUMBER:
        return int(value)
    if type(value) is not int or value < 0:
        raise Malformed("malformed", f'"{name}" must be a whole number, not {quoted(value)}.')
    return value
