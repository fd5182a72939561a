"""Static files, at an address that changes with them, so that browsers keep them for good."""

import hashlib
import mimetypes

from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from app.paths import STATIC

_FOR_GOOD = "public, max-age=31536000, immutable"
# Some systems' own tables get these wrong, and browsers then refuse the file.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Assets:
    def __init__(self) -> None:
        for suffix, media_type in _TYPES.items():
            mimetypes.add_type(media_type, suffix)
        self._files = StaticFiles(directory=STATIC)
        digest = hashlib.sha256()
        for path in sorted(path for path in STATIC.rglob("*") if path.is_file()):
            digest.update(path.relative_to(STATIC).as_posix().encode() + path.read_bytes())
        self.version = digest.hexdigest()[:10]

    async def response(self, request: Request, version: str, name: str) -> Response:
        response = await self._files.get_response(name, request.scope)
        response.headers["Cache-Control"] = _FOR_GOOD if version == self.version else "no-cache"
        return response
