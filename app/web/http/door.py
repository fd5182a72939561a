"""Where a request's token becomes a caller, once. Nothing else asks who is calling."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends
from starlette.requests import HTTPConnection

from app.players.callers import Caller, newcomer
from app.players.tokens import device_of, new_token
from app.store.errors import Unavailable
from app.web.http.tokens import bearer_token, token_sent, unknown_token
from app.web.site import site_of

_CALLER, _TOKEN = "cardtable.caller", "cardtable.token"


async def caller_of(connection: HTTPConnection) -> Caller | None:
    """None without a token. A browser's may be new to the server, but a program's must be known."""
    if _CALLER not in connection.scope:
        token = token_sent(connection)
        caller = await site_of(connection).players.identify(device_of(token)) if token else None
        if caller and not caller.is_known and bearer_token(connection):
            raise unknown_token()
        connection.scope[_CALLER] = caller
    return caller_so_far(connection)


def caller_so_far(connection: HTTPConnection) -> Caller | None:
    """For what cannot wait. None also if nothing has asked yet."""
    caller: Caller | None = connection.scope.get(_CALLER)
    return caller


async def acting_caller(connection: HTTPConnection) -> Caller:
    """For a request that stores something of its sender's. One who has no token is given one."""
    if (caller := await caller_of(connection)) is None:
        return give_token(connection, new_token())
    connection.scope.setdefault(_TOKEN, token_sent(connection))
    return caller


def give_token(connection: HTTPConnection, token: str) -> Caller:
    """The answer to this request will carry it."""
    connection.scope[_TOKEN] = token
    caller = connection.scope[_CALLER] = newcomer(device_of(token))
    return caller


def acting_token(connection: HTTPConnection) -> str:
    """That of the `acting_caller`, or else empty."""
    return str(connection.scope.get(_TOKEN, ""))


AnyCaller = Annotated[Caller | None, Depends(caller_of)]
ActingCaller = Annotated[Caller, Depends(acting_caller)]


async def _greet(connection: HTTPConnection) -> None:
    """Every page tells a browser that has been signed out to drop what it remembers."""
    with suppress(Unavailable):  # a page that needs the database finds that out by itself
        await caller_of(connection)


def page_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, include_in_schema=False, dependencies=[Depends(_greet)])
