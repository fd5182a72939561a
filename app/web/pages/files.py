"""Static files, and the two that browsers and crawlers ask for by name."""

from fastapi import APIRouter, Request, Response
from starlette.responses import PlainTextResponse

from app.web.site import site_of

router = APIRouter(include_in_schema=False)


@router.api_route("/static/{version}/{name:path}", methods=["GET", "HEAD"])
async def static_file(request: Request, version: str, name: str) -> Response:
    return await site_of(request).assets.response(request, version, name)


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return await site_of(request).assets.response(request, "", "icon.png")


@router.get("/robots.txt")
async def robots() -> Response:
    # Rooms say `noindex` themselves: forbidding them here would also stop chat apps' previews.
    return PlainTextResponse("User-agent: *\nDisallow: /api/\n")
