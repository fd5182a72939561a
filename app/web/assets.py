"""Static files: compressed once, at an address that changes with them, so browsers keep them for good."""

import gzip
import hashlib
import mimetypes
from typing import NamedTuple

from starlette.responses import Response

from app.paths import STATIC
from app.rooms.errors import NotFound

_FOR_GOOD = "public, max-age=31536000, immutable"
# Named here because some systems' own tables get them wrong, and browsers then refuse the file.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Asset(NamedTuple):
    media_type: str
    plain: bytes
    gzipped: bytes | None


class Assets:
    def __init__(self) -> None:
        self._files: dict[str, _Asset] = {}
        digest = hashlib.sha256()
        for path in sorted(path for path in STATIC.rglob("*") if path.is_file()):
            name, content = path.relative_to(STATIC).as_posix(), path.read_bytes()
            digest.update(name.encode() + content)
            media_type = _TYPES.get(path.suffix) or mimetypes.guess_type(name)[0] or "text/plain"
            gzipped = gzip.compress(content, mtime=0) if path.suffix in _TYPES else None
            self._files[name] = _Asset(media_type, content, gzipped)
        self.version = digest.hexdigest()[:10]

    def response(self, version: str, name: str, accept_encoding: str) -> Response:
        if name not in self._files:
            raise NotFound("not_found", "There is no such file.")
        asset = self._files[name]
        headers = {
            "Cache-Control": _FOR_GOOD if version == self.version else "no-cache",
            "Vary": "Accept-Encoding",
        }
        if asset.gzipped and "gzip" in accept_encoding:
            return Response(asset.gzipped, 200, {**headers, "Content-Encoding": "gzip"}, asset.media_type)
        return Response(asset.plain, 200, headers, asset.media_type)
