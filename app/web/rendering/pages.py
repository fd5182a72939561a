"""Rendering a whole page."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.rooms.keys import new_token
from app.web.http.tokens import cookie_token, set_cookie
from app.web.http.links import site_address
from app.web.language.words import LANGUAGE
from app.web.rendering.templates import templates
from app.web.site import site_of


def page(request: Request, template: str, *, status: int = 200, **context: Any) -> HTMLResponse:
    """Every template is given `root`, which starts each link, and `static`, which starts each file's."""
    site = site_of(request)
    files = f"/static/{site.assets.version}"
    html = templates.get_template(template).render(
        root=site.settings.root,
        static=site.settings.root + files,
        preview_image=f"{site_address(request, site.settings)}{files}/preview.png",
        was_posted=request.method == "POST",
        **context,
    )
    return HTMLResponse(
        html, status, {"Content-Language": LANGUAGE.get().tag, "Vary": "Accept-Language, Cookie"}
    )


def entry_page(request: Request, template: str, **context: Any) -> HTMLResponse:
    """A page on which someone can make a room or sit down. Both need the cookie, so it is given beforehand.

    If none came with the request, the page checks that the browser has kept this one.
    """
    token = cookie_token(request)
    response = page(request, template, check_cookie=token is None, **context)
    set_cookie(response, token or new_token(), request)
    return response


def redirect(request: Request, path: str) -> RedirectResponse:
    return RedirectResponse(site_of(request).settings.root + path, 303)


def redirect_with_cookie(request: Request, path: str, token: str) -> RedirectResponse:
    response = redirect(request, path)
    set_cookie(response, token, request)
    return response


def unlisted(response: Response) -> Response:
    """For a page that search engines should leave out."""
    response.headers["X-Robots-Tag"] = "noindex"
    return response
