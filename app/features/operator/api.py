"""The API for reports, and for the operator."""

from fastapi import Request
from pydantic import BaseModel, StrictStr
from typing_extensions import TypedDict

from app.errors import no_such_room
from app.features.operator.desk import AtDesk
from app.features.operator.queries import reports
from app.features.operator.reporting import TheInbox, look_at
from app.features.operator.settings import OperatorSettings
from app.rooms.keys import room_id_in
from app.store.values import scope_of_room
from app.web.api.router import api_router
from app.web.api.schemas import Deleted
from app.web.http.limits import address_of
from app.web.http.visits import open_room

router = api_router()


class NewReport(BaseModel):
    reason: StrictStr


class NewNotice(BaseModel):
    text: StrictStr


class Reported(TypedDict):
    reported: str


class WaitingReport(TypedDict):
    room: str | None
    about: str
    reason: str
    texts: list[str]
    made_at: float


class WaitingReports(TypedDict):
    reports: list[WaitingReport]


class ShownNotice(TypedDict):
    text: str


@router.post("/api/rooms/{room_id}/reports", status_code=201)
async def report_room(request: Request, room_id: str, body: NewReport, inbox: TheInbox) -> Reported:
    """For anyone. The operator is shown the reason and the names in the room."""
    live = await open_room(request, room_id)
    await inbox.add(address_of(request), await look_at(request, scope_of_room(live.id)), body.reason)
    return {"reported": live.id}


@router.get("/api/operator/reports")
async def list_reports(desk: AtDesk) -> WaitingReports:
    """Those that have not been dealt with, the oldest first."""
    found = await desk.site.store.read(
        reports.waiting, desk.site.settings.of(OperatorSettings).max_open_reports
    )
    return {
        "reports": [
            {
                "room": each.thing if each.kind == "r" else None,
                "about": each.path,
                "reason": each.reason,
                "texts": [exhibit.text for exhibit in each.exhibits],
                "made_at": each.made_at,
            }
            for each in found
        ]
    }


@router.delete("/api/operator/rooms/{room_id}", name="erase_room")
async def delete_room(room_id: str, desk: AtDesk) -> Deleted:
    """The room, its chat and its matches are gone for everyone."""
    if (found := room_id_in(room_id)) is None:
        raise no_such_room()
    await desk.delete("r", found)
    return {"deleted": found}


@router.put("/api/operator/notice")
async def set_notice(body: NewNotice, desk: AtDesk) -> ShownNotice:
    """Every page shows it, open tables too. An empty text ends it."""
    return {"text": await desk.set_notice(body.text)}
