"""The databases that earlier releases made, and what those releases answered from them."""

import csv
import html
import json
from pathlib import Path

from tests.support.tables import bearer

RELEASED = sorted((Path(__file__).parents[1] / "store" / "released").glob("*.json"))
# Lobbies of any age stay, and nobody acts for a host who has been away since the release.
AGELESS = {"lobby_days": 10**6, "acting_host_after": 10**6}
# No bot moves either, so every room stands as it was left.
STILL = {**AGELESS, "bot_pace": 999}


def kept_by(release):
    """The first releases kept only a list of ordinary rooms."""
    kept = json.loads(release.read_text())
    return {"plain_rooms": kept} if isinstance(kept, list) else kept


def answer_to(server, token, path):
    """As a program asks the API and a browser anything else. The server's address is left out."""
    cookie = {"Cookie": f"cardtable={token}"} if token else {}
    answer = server.http.get(path, headers=bearer(token) if path.startswith("/api/") else cookie)
    kind, text = answer.headers["content-type"], answer.text.replace(server.url, "")
    if "json" in kind:
        # A refusal's code is promised, and its sentence is not.
        body = {"json": {"error": answer.json()["error"]} if answer.is_error else json.loads(text)}
    elif "csv" in kind:
        body = {"rows": list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))}
    else:
        body = {"text": html.unescape(text)}
    return {"status": answer.status_code, **body}


def holds(now, then):
    """Whether all that was there still is. Later releases may add fields."""
    return not any(differences(now, then))


def differences(now, then, where=""):
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            if name in now:
                yield from differences(now[name], value, f"{where}.{name}")
            else:
                yield f"{where}.{name} is missing"
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for index, pair in enumerate(zip(now, then, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif now != then:
        yield f"{where} was {then!r} and is {now!r}"
