"""What all of the API's routes have in common."""

from typing import Any

from fastapi import APIRouter, Request

from app.web.api import schemas
from app.web.http.bodies import JsonRoute
from app.web.http.door import acting_token
from app.web.http.links import site_address
from app.web.site import site_of

_REFUSED: dict[str, Any] = {"model": schemas.Error, "description": "Refused. Nothing was changed."}


def api_router() -> APIRouter:
    responses: dict[int | str, Any] = {
        "4XX": _REFUSED,
        503: {**_REFUSED, "description": "The database is away."},
    }
    return APIRouter(route_class=JsonRoute, responses=responses)


def made(request: Request, path: str) -> schemas.Made:
    """The answer to an `acting_caller` who has made what is at this path."""
    url = site_address(request, site_of(request).settings) + path
    return {"id": path.rpartition("/")[2], "url": url, "token": acting_token(request)}
