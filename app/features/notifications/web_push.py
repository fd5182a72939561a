"""One message to one push service, by RFC 8030, 8291 and 8292. It is imported only when first needed."""

import asyncio
import json
import logging
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
import httpx2
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02
from py_vapid.utils import b64urldecode, b64urlencode
from werkzeug.http import parse_date

from app.clock import HOUR
from app.features.notifications.values import Subscription
from engine.refusals import Malformed

AUTH_BYTES = 16
SIGNATURE_SECONDS = 12 * HOUR

# It would log each endpoint, which is all that one needs to end that subscription.
logging.getLogger("httpx2").setLevel(logging.WARNING)


class Answer(NamedTuple):
    status: int | None  # None if the service could not be reached in time
    retry_after: float = 0


def new_private_key() -> str:
    vapid = Vapid02()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


class Pusher:
    def __init__(self, private_key: str, timeout: float) -> None:
        self._vapid = Vapid02.from_pem(private_key.encode())
        self._vapid.conf["no-strict"] = True  # a site's own name need not look like a public one
        self._timeout = timeout
        self._client = httpx2.AsyncClient(follow_redirects=False, timeout=timeout)
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key: str = b64urlencode(point)

    @staticmethod
    def require_keys(p256dh: str, auth: str) -> None:
        with suppress(ValueError):
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b64urldecode(p256dh.encode()))
            if len(b64urldecode(auth.encode())) == AUTH_BYTES:
                return
        raise Malformed("bad_keys", "Those are not the keys of a browser’s push subscription.")

    async def push(self, to: Subscription, message: dict[str, str], topic: str, lifetime: float) -> Answer:
        """A later message of the same `topic` replaces this one while the device is off."""
        body, signature = await asyncio.to_thread(self._sealed, to, message)
        headers = {
            "Content-Encoding": "aes128gcm",
            "TTL": str(round(lifetime)),
            "Topic": topic,
            "Urgency": "high",
        }
        try:
            async with (
                asyncio.timeout(self._timeout),
                self._client.stream("POST", to.endpoint, content=body, headers=headers | signature) as answer,
            ):
                return Answer(answer.status_code, _seconds_in(answer.headers.get("retry-after", "")))
        except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError):
            return Answer(None)

    def _sealed(self, to: Subscription, message: dict[str, str]) -> tuple[bytes, dict[str, str]]:
        body = http_ece.encrypt(
            json.dumps(message, ensure_ascii=False).encode(),
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=b64urldecode(to.p256dh.encode()),
            auth_secret=b64urldecode(to.auth.encode()),
        )
        claims = {
            "aud": to.origin,
            "sub": f"https://{urlsplit(to.site).hostname}",
            "exp": int(time.time()) + SIGNATURE_SECONDS,
        }
        return body, self._vapid.sign(claims)

    async def close(self) -> None:
        await self._client.aclose()


def _seconds_in(retry_after: str) -> float:
    if retry_after.isdecimal():
        return float(retry_after)
    return date.timestamp() - time.time() if (date := parse_date(retry_after)) else 0
