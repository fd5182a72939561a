"""Rendering a whole page."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse

from app.web.http.links import site_address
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
        **context,
    )
    return HTMLResponse(html, status)


def redirect(request: Request, path: str) -> RedirectResponse:
    return RedirectResponse(site_of(request).settings.root + path, 303)
