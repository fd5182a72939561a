"""Static files, and the small things that browsers and crawlers ask for."""

from fastapi import APIRouter, Request, Response
from starlette.responses import JSONResponse, PlainTextResponse

from app.web.http.tokens import cookie_token
from app.web.site import site_of

router = APIRouter(include_in_schema=False)


@router.get("/static/{version}/{name:path}")
async def static_file(request: Request, version: str, name: str) -> Response:
    return await site_of(request).assets.response(request, version, name)


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return await site_of(request).assets.response(request, "", "icon.png")


@router.get("/robots.txt")
async def robots() -> Response:
    # Rooms say `noindex` themselves: forbidding them here would also stop chat apps' previews.
    return PlainTextResponse("User-agent: *\nDisallow: /api/\n")


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    """What a phone needs to put the site on its home screen."""
    site = site_of(request)
    home, static = f"{site.settings.root}/", f"{site.settings.root}/static/{site.assets.version}"
    icons = [
        {
            "src": f"{static}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": site.settings.site_name,
        "short_name": site.settings.site_name,
        "id": home,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": "#0b1420",
        "theme_color": "#0b1420",
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/ping")
async def ping(request: Request) -> Response:
    """For a page to learn that the server is there, and whether its browser sends the cookie."""
    return JSONResponse({"cookie": cookie_token(request) is not None})
