"""Rendering a whole page."""

from typing import Any

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.players.callers import Caller
from app.players.tokens import new_token
from app.web.http.door import acting_token, caller_so_far
from app.web.http.gate import is_inside
from app.web.http.links import site_address
from app.web.http.tokens import bearer_token, cookie_token, set_cookie
from app.web.language.words import LANGUAGE
from app.web.rendering.templates import templates
from app.web.site import site_of


def render(request: Request, template: str, **context: Any) -> Markup:
    """Every template is given the site's `template_values`, and `slot`."""
    site = site_of(request)
    return Markup(templates.get_template(template).render(**site.template_values, slot=site.slots, **context))


async def panels(request: Request, name: str, caller: Caller | None) -> Markup:
    """What the features put in that part of a page."""
    makers = (each.panels[name] for each in site_of(request).features.values() if name in each.panels)
    return Markup("").join([await make(request, caller) for make in makers])


def page(request: Request, template: str, *, status: int = 200, **context: Any) -> HTMLResponse:
    site, caller = site_of(request), caller_so_far(request)
    context.setdefault("afresh", caller and caller.signed_out_at)
    context.setdefault("site_notice", site.notice.text if is_inside(request) else "")
    html = render(
        request,
        template,
        preview_image=f"{site_address(request, site.settings)}/static/{site.assets.version}/preview.png",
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
    """A browser that has just acted gets its cookie, which may be new."""
    response = RedirectResponse(site_of(request).settings.root + path, 303)
    if (token := acting_token(request)) and not bearer_token(request):
        set_cookie(response, token, request)
    return response


def unlisted(response: Response) -> Response:
    """For a page that search engines should leave out."""
    response.headers["X-Robots-Tag"] = "noindex"
    return response
