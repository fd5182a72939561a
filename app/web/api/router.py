"""What all of the API's routes have in common."""

from typing import Any

from fastapi import APIRouter

from app.web.api import schemas
from app.web.http.bodies import JsonRoute

_REFUSED: dict[str, Any] = {"model": schemas.Error, "description": "Refused. Nothing was changed."}


def api_router() -> APIRouter:
    responses: dict[int | str, Any] = {
        "4XX": _REFUSED,
        503: {**_REFUSED, "description": "The database is away."},
    }
    return APIRouter(route_class=JsonRoute, responses=responses)
