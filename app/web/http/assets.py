"""Static files, at an address that changes with them, so that browsers keep them for good."""

import hashlib
import mimetypes

from rcssmin import cssmin
from rjsmin import jsmin
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from app.paths import STATIC

_FOR_GOOD = "public, max-age=31536000, immutable"
# Some systems' own tables get these wrong, and browsers then refuse the file.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# Without their comments and indents, which are a tenth of a first visit.
_MINIFIERS = {".js": jsmin, ".css": cssmin}


class Assets:
    def __init__(self) -> None:
        for suffix, media_type in _TYPES.items():
            mimetypes.add_type(media_type, suffix)
        self._files = StaticFiles(directory=STATIC)
        self._minified: dict[str, tuple[bytes, str]] = {}
        digest = hashlib.sha256()
        for path in sorted(path for path in STATIC.rglob("*") if path.is_file()):
            name, content = path.relative_to(STATIC).as_posix(), path.read_bytes()
            digest.update(name.encode() + content)
            if path.suffix in _MINIFIERS and not name.startswith("vendor/"):
                self._minified[name] = _MINIFIERS[path.suffix](content), _TYPES[path.suffix]
        self.version = digest.hexdigest()[:10]

    async def response(self, request: Request, version: str, name: str) -> Response:
        """Style sheets may be named together, with commas, since each request holds up the first paint."""
        names = dict.fromkeys(name.split(",")) if name.endswith(".css") else [name]
        if all(each in self._minified for each in names):
            contents, media_types = zip(*(self._minified[each] for each in names), strict=True)
            response = Response(b"".join(contents), media_type=media_types[-1])
        else:
            response = await self._files.get_response(name, request.scope)
        response.headers["Cache-Control"] = _FOR_GOOD if version == self.version else "no-cache"
        return response
