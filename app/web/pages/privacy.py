"""What the site keeps and for how long, from the settings in force."""

import math

from fastapi import Request, Response

from app.clock import DAY
from app.web.http.door import page_router
from app.web.http.tokens import COOKIE_SECONDS
from app.web.rendering.pages import page
from app.web.site import site_of

router = page_router()


@router.get("/privacy")
async def privacy(request: Request) -> Response:
    settings = site_of(request).settings
    return page(
        request,
        "pages/privacy.html",
        settings=settings,
        cookie_days=COOKIE_SECONDS // DAY,
        lobby_days=math.ceil(min(settings.lobby_days, settings.retention_days or math.inf)),
        retention_days=settings.retention_days and math.ceil(settings.retention_days),
        backup_days=settings.backup_dir and math.ceil(settings.backups_kept * settings.backup_every / DAY),
    )
