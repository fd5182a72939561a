"""Uploading a match record, to watch it as a replay."""

from typing import Annotated

from fastapi import Request, Response
from starlette.exceptions import HTTPException

from app.errors import Busy, TooMany
from app.features.replays import uploads
from app.features.replays.settings import ReplaySettings
from app.features.replays.uploader import Uploader
from app.web.feature import provided
from app.web.http.bodies import read_body, with_body
from app.web.http.door import page_router
from app.web.http.limits import address_of
from app.web.http.refusals import status_of
from app.web.rendering.pages import page, redirect
from app.web.site import site_of
from engine.refusals import Malformed, Refusal

router = page_router()

_MOST_PARTS = 8


@router.get("/replays")
async def upload_form(request: Request) -> Response:
    return _upload_page(request)


@router.post("/replays")
async def upload(request: Request, uploader: Annotated[Uploader, provided(Uploader)]) -> Response:
    site, address, sent = site_of(request), address_of(request), None
    try:
        sent = await _read_sent(request)
        site.limits.rooms.count(address)
        checked = await uploader.add(address, sent)
    except Refusal as refusal:
        return _upload_page(request, refusal, sent)
    remarks = "&".join(["first"] * checked.more_followed + ["legacy"] * (not checked.was_unicode))
    return redirect(request, f"/m/{checked.upload.heading.id}{'?' if remarks else ''}{remarks}")


async def _read_sent(request: Request) -> uploads.Sent:
    """The part of a multipart form that is called `record`, be it a file or text."""
    body = await read_body(request, site_of(request).settings.of(ReplaySettings).max_record_bytes)
    missing = Malformed("no_record", "No record arrived. Send it as “record” in a multipart form.")
    content_type = request.headers.get("content-type", "")
    if not content_type.lower().startswith("multipart/form-data"):
        raise missing
    parsing = with_body(request, body, content_type).form(
        max_files=_MOST_PARTS, max_fields=_MOST_PARTS, max_part_size=len(body)
    )
    try:
        async with parsing as form:
            for part in form.getlist("record"):
                if isinstance(part, str):
                    return uploads.Sent(part.encode(), pasted=True)
                return uploads.Sent(await part.read(), pasted=False)
    except HTTPException:
        raise missing from None
    raise missing


def _upload_page(
    request: Request, refusal: Refusal | None = None, sent: uploads.Sent | None = None
) -> Response:
    response = page(
        request,
        "features/replays/upload.html",
        status=status_of(refusal) if refusal else 200,
        refusal=refusal,
        pasted=sent.data.decode() if sent and sent.pasted else "",
        retention_days=site_of(request).settings.retention_days,
    )
    if isinstance(refusal, TooMany | Busy):
        response.headers["Retry-After"] = str(refusal.retry_after)
    return response
