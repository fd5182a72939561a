"""A browser's push service, on loopback. It checks each signature and decrypts each message, by the RFCs and
without the libraries that sent them."""

import json
import os
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.tables import bearer
from tests.support.waiting import wait_until

HANG, HANG_UP = "hang", "hang up"


def _decoded(text):
    return urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Push(NamedTuple):
    message: dict
    key: str
    ttl: int
    at: float


class Phone:
    """`answers` are given in turn: a status, one with headers, `HANG` or `HANG_UP`. After them comes 201."""

    def __init__(self, endpoint, answers):
        self.endpoint, self.answers, self.pushes = endpoint, list(answers), []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self):
        keys = {"p256dh": self._public, "auth": self._auth}
        encoded = {name: urlsafe_b64encode(value).decode().rstrip("=") for name, value in keys.items()}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": encoded}

    def subscribe(self, server, token, language="en"):
        headers = bearer(token) | {"Accept-Language": language}
        answer = server.http.post("/api/me/subscriptions", json=self.subscription, headers=headers)
        assert answer.status_code == 201, answer.text
        return self

    def titles(self, at_least=0):
        wait_until(lambda: len(self.pushes) >= at_least, "a notification")
        return [push.message["title"] for push in self.pushes]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))


def _signer(authorization, origin):
    fields = dict(each.strip().split("=", 1) for each in authorization.removeprefix("vapid ").split(","))
    signed, _, signature = fields["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (_decoded(signature)[:32], _decoded(signature)[32:]))
    _point(_decoded(fields["k"])).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    claims = json.loads(_decoded(signed.partition(".")[2]))
    assert claims["aud"] == origin
    assert claims["sub"].startswith(("https://", "mailto:"))
    assert time.time() < claims["exp"] <= time.time() + 24 * 60 * 60
    return fields["k"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        phone = service.phones[self.path]
        assert self.headers["Content-Encoding"] == "aes128gcm"
        key = _signer(self.headers["Authorization"], service.origin)
        answer = phone.answers.pop(0) if phone.answers else 201
        phone.pushes.append(Push(phone.decrypt(body), key, int(self.headers["TTL"]), time.time()))
        if answer == HANG:
            service.closing.wait()
        elif answer != HANG_UP:
            status, headers = answer if isinstance(answer, tuple) else (answer, {})
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.phones, self.closing = f"http://127.0.0.1:{self.server_port}", {}, threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def phone(self, *answers):
        path = f"/push/{len(self.phones)}"
        self.phones[path] = Phone(self.origin + path, answers)
        return self.phones[path]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
